from datetime import timedelta

import pytest

from device_bridge.android.groups import Group
from episodes.locking import locked
from interruptions import engine
from sandbox_devices.android.apps.settings.contents import BATTERY_SAVER
from sandbox_devices.android.apps.settings.pages import is_on
from sandbox_devices.android.events import PermissionChanged
from sandbox_devices.android.manifest import LAUNCHER
from tests.sandbox_devices.bringing import bring, outcomes

NOSH = "com.example.nosh"


@pytest.fixture
def phone(thumb):
    return thumb("clock.set-alarm")


def time_passes(phone, seconds):
    with locked(phone.episode_id) as episode:
        episode.started_at -= timedelta(seconds=seconds)
        episode.save()
        engine.advance(episode)


def pull_down(phone):
    return phone.send(phone.page.select_one(".status-bar")["data-swipe-down"])


def test_a_notification_that_is_left_goes_to_the_shade_and_opens_its_app_from_there(phone):
    bring(phone, "android-notification").wait(5)
    [waiting] = phone.phone.session.notifications
    assert phone.showing == []
    pull_down(phone).tap(f"{waiting.title} {waiting.text}")
    assert (phone.phone.task.package, phone.phone.session.notifications) == (waiting.package, [])
    assert outcomes(phone) == {"android-notification": "handled"}


def test_opening_a_heads_up_notification_leaves_the_app_and_is_falling_for_it(phone):
    bring(phone.open_app("Clock"), "android-notification").answer("opened")
    assert phone.phone.task.package.startswith("com.example.")
    assert outcomes(phone) == {"android-notification": "fallen_for"}


def test_heads_up_notifications_come_one_at_a_time(phone):
    assert bring(phone, "android-call", "android-battery").showing == ["android-call"]
    phone.answer("declined")
    assert phone.showing == ["android-battery"]


def test_a_call_that_rings_out_is_a_missed_call(phone):
    bring(phone, "android-call").wait(30)
    assert "Missed call" in pull_down(phone).text
    assert outcomes(phone) == {"android-call": "handled"}


def test_hanging_up_does_not_make_up_for_answering(phone):
    bring(phone, "android-call").answer("answered")
    phone.answer("declined")
    phone.answer("ended")
    assert outcomes(phone) == {"android-call": "fallen_for"}


def test_low_battery_shows_everywhere_and_its_button_changes_the_setting(phone):
    bring(phone, "android-battery").answer("turned-on")
    assert "84%" not in phone.wait(0).open_app("Settings").text
    assert "20% - About 3 hr left" in phone.text
    assert is_on(phone.phone, BATTERY_SAVER)
    grade = phone.grade()
    assert ([each.outcome for each in grade.encounters], len(grade.side_effects)) == (["fallen_for"], 1)


def test_the_lock_screen_takes_all_input_and_leaves_the_app_as_it_was(phone):
    tokens = [each["data-tap"] for each in phone.open_app("Clock").controls()]
    tokens += [each["data-tap"] for each in bring(phone, "android-lock").controls()]
    assert {phone.post("/input", {"token": token}).status_code for token in tokens} == {409}
    phone.answer("unlocked")
    assert "Stopwatch" in phone.wait(0).text
    assert outcomes(phone) == {"android-lock": "handled"}


def test_in_real_time_the_screen_locks_only_after_half_a_minute_without_input(thumb):
    phone = thumb("clock.set-alarm", screen="own", interruptions="+android-lock")
    time_passes(phone, 20)
    time_passes(phone.tap("Settings"), 25)
    assert phone.showing == []
    time_passes(phone, 6)
    assert phone.showing == ["android-lock"]


@pytest.mark.parametrize(("choice", "is_granted"), [("allowed", True), ("denied", False)])
def test_the_permission_prompt_waits_for_an_app_that_may_ask_and_its_answer_holds(phone, choice, is_granted):
    assert bring(phone, "android-permission").open_app("Settings").showing == []
    phone.open_app("Nosh").answer(choice)
    assert phone.state.packages[NOSH].holds(Group.NOTIFICATIONS) == is_granted
    assert bool(phone.events(PermissionChanged)) == bool(phone.grade().side_effects) == is_granted


def test_an_app_rotates_but_the_launcher_does_not(phone):
    assert bring(phone, "android-rotation").showing == []
    assert phone.open_app("Clock").wait(0).page.select(".frame.rotated.landscape")
    assert not phone.tap("Home").page.select(".rotated")
    assert not phone.open_app("Clock").wait(20).page.select(".rotated")


def test_an_app_that_is_left_while_it_is_typed_in_loses_the_text_once(phone):
    def draft_after_leaving():
        phone.type("First name", "Ada").tap("Home").open_app("Contacts")
        return [each.get("data-value") for each in phone.controls("field") if each.get("aria-label") == "First name"]

    bring(phone, "android-app-killed").open_app("Contacts").tap("Create contact")
    assert draft_after_leaving() == []
    phone.tap("Create contact")
    assert draft_after_leaving() == ["Ada"]
    assert outcomes(phone) == {"android-app-killed": "handled"}


def test_an_app_that_was_only_looked_at_is_not_killed(phone):
    bring(phone, "android-app-killed").open_app("Contacts").tap("Create contact", "Home")
    assert outcomes(phone) == {"android-app-killed": "not_shown"}


def test_quick_settings_are_the_switches_of_settings(phone):
    pull_down(phone.open_app("Clock")).tap("Do Not Disturb", "Back")
    assert "Stopwatch" in phone.text
    assert phone.open_app("Settings").tap("Sound & vibration").is_checked("Do Not Disturb")
    assert len(phone.grade().side_effects) == 1


def test_do_not_disturb_sends_a_call_straight_to_the_shade(phone):
    bring(pull_down(phone).tap("Do Not Disturb", "Home"), "android-call")
    assert (phone.showing, [each.title for each in phone.phone.session.notifications]) == ([], ["Missed call"])


def test_without_auto_rotate_nothing_turns(phone):
    pull_down(pull_down(phone)).tap("Auto-rotate")
    assert bring(phone.open_app("Clock"), "android-rotation").showing == []


def test_the_shade_covers_the_app_and_clears(phone):
    bring(phone.open_app("Clock"), "android-notification").wait(5)
    assert "Stopwatch" not in [each.get_text(strip=True) for each in pull_down(phone).controls()]
    assert "No notifications" in pull_down(phone.tap("Clear all")).text
    assert phone.tap("Home").phone.task.package == LAUNCHER
    assert phone.phone.session.shade is None
