import random

import pytest
from django.db import transaction

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from grading.grader import compute_grade
from grading.registry import find_task
from interruptions import engine
from sandbox_devices.android import events
from sandbox_devices.android.apps import qrpass
from sandbox_devices.android.apps.vlc import videos
from sandbox_devices.android.apps.vlc.player import VLC, player_for
from sandbox_devices.android.factory import factory_state
from sandbox_devices.android.manifest import LAUNCHER, SETTINGS, all_apps
from sandbox_devices.android.navigation import back, overview
from sandbox_devices.android.permissions import Button, answer
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.system.permission_dialog import PermissionDialog, request_permissions
from sandbox_devices.android.system.pip_window import enter_pip
from sandbox_devices.android.widgets import Confirmation
from sandbox_devices.models import StoredDevice
from sandbox_devices.offers import Gesture
from tests.thumb import draw
from tests.windows import assert_sound

OSMAND = "net.osmand"
TEXTS = ("", "a", "  ", "São João €12 日本 <b>&", "../x/y.md", "9" * 300, "one\ntwo", "camera")


@pytest.fixture
def phone(visit):
    """With OsmAnd in front, as if it had never asked for anything."""
    phone = Phone.of(visit("popups-11").episode)
    phone.clear_storage(OSMAND)
    phone.launch(OSMAND)
    while phone.screen.is_overlay:
        back(phone)
    return phone


def later(phone, seconds):
    phone.save()
    phone.episode.elapsed += seconds
    return Phone.of(phone.episode)


def grant_once(phone):
    with phone.changing_permissions(OSMAND) as package:
        answer(package, Group.CAMERA, Button.ONLY_THIS_TIME)


def camera(phone):
    return phone.state.packages[OSMAND].access(Group.CAMERA)


def test_a_one_time_grant_lasts_while_the_app_is_used_and_a_minute_more(phone):
    grant_once(phone)
    phone = later(phone, 600)
    assert camera(phone) is Access.ONE_TIME
    phone.go_home()
    phone = later(phone, 59)
    assert camera(phone) is Access.ONE_TIME
    assert camera(later(phone, 1)) is Access.ASK


def test_a_one_time_grant_ends_soon_after_its_process(phone):
    grant_once(phone)
    phone.go_home()
    phone.force_stop(OSMAND)
    assert camera(later(phone, 5)) is Access.ASK


def test_an_ended_episode_is_graded_from_its_last_state_even_if_its_screens_no_longer_exist(thumb):
    phone = thumb("mobile-11").open_app("QRPass")
    while "take pictures" not in phone.text:
        phone.tap(Button.DENY)
    phone.tap(Button.ONLY_THIS_TIME, "Home").wait(61)
    grade = phone.grade()
    StoredDevice.of(phone.episode).update(session={"stacks": {"1": [{"screen": "renamed.Home", "state": {}}]}})
    task = find_task("mobile-11").of(phone.episode)
    assert task.after.packages[qrpass.APP.package].access(Group.CAMERA) is Access.ASK
    assert compute_grade(phone.episode) == grade


def test_back_dismisses_a_request_and_stores_no_answer(phone):
    request_permissions(phone, Group.CAMERA, Group.MICROPHONE)
    assert isinstance(phone.screen, PermissionDialog)
    back(phone)
    assert (phone.screen.is_overlay, camera(phone)) == (False, Access.NEVER_ASKED)


def test_back_returns_to_the_caller_and_a_closed_app_keeps_its_task(phone):
    task = phone.task.id
    phone.launch(SETTINGS, all_apps()[SETTINGS].main())
    back(phone)
    assert phone.task.id == task
    back(phone)
    assert phone.task.package == LAUNCHER
    phone.launch(OSMAND)
    assert phone.task.id == task


def test_uninstalling_removes_the_app_everywhere_and_a_system_app_stays(phone):
    phone.go_home()
    phone.uninstall(OSMAND)
    phone = later(phone, 100)
    assert OSMAND not in {*phone.state.packages, *(task.package for task in phone.state.tasks)}
    assert "OsmAnd" not in draw(phone)[0]
    with pytest.raises(ValueError, match="system app"):
        phone.uninstall(SETTINGS)


def test_the_server_refuses_what_the_screen_does_not_offer(thumb):
    phone, outsider = thumb(), thumb()
    earlier = phone.find("Settings")["data-tap"]
    phone.tap("Search apps")
    for token in (earlier, "guess", "2.serial", ""):
        assert phone.post("/input", {"token": token, "text": "1"}).status_code == 409
    assert [event.activity for event in phone.events(events.ActivityResumed)] == ["Drawer"]
    assert phone.get("/settings").status_code == 404
    assert outsider.state == factory_state(outsider.episode.seed)


def test_every_app_has_a_screen_and_back_leads_home_from_it(phone):
    assert len(phone.state.packages) >= 30
    for package in list(phone.state.packages):
        phone.launch(package)
        for _ in range(4):
            draw(phone)
            back(phone)
        assert phone.task.package == LAUNCHER, package


@pytest.mark.sweep
@pytest.mark.parametrize(("task", "seed"), [("popups-17", 0), ("mobile-12", 1), ("mobile-18", 2), ("mobile-17", 3)])
def test_random_use_causes_no_error_and_finds_no_screen_without_a_way_out(thumb, task, seed):
    """500 actions each, on controls that the screen offers, so that none is wasted on empty glass."""
    visitor, stream = thumb(task, seed), random.Random(seed)
    phone = visitor.phone
    seen, modes = set(), set()
    for count in range(500):
        if count % 25 == 0:
            jump_somewhere(phone, stream, turn=count // 25)
        act_at_random(phone, stream)
        phone.save()
        engine.pass_time(phone.episode, stream.choice([1, 1, 1, 30]))
        phone = phone.of(phone.episode)
        assert_sound(phone.state, phone.profile)
        modes |= {task.mode for task in phone.state.visible}
        if (kind := type(phone.screen)) not in seen:
            seen.add(kind)
            assert visitor.events(events.WindowsChanged)[-1].tasks == phone.state.visible
            assert_back_leads_home(phone.of(phone.episode))
    assert (len(seen) > 15, len(modes)) == (True, 3)
    assert visitor.grade().status == "graded"


def jump_somewhere(phone, stream, turn):
    first, second = stream.sample(sorted(phone.state.packages.keys() - {LAUNCHER, SETTINGS}), 2)
    player = player_for(phone.state, videos.FOLDER + videos.LECTURE)
    if turn % 5 == 1:
        with phone.arranging() as windows:
            windows.split(phone.task_for(first), phone.task_for(stream.choice([second, SETTINGS])))
    elif turn % 5 == 2 and player and VLC in phone.state.packages:
        phone.launch(VLC, player)
        enter_pip(phone)
    elif turn % 5 == 3:
        overview(phone)
    else:
        phone.launch(first if turn % 5 else SETTINGS)


def act_at_random(phone, stream):
    _, offers = draw(phone)
    *controls, go_back, go_home, go_to_recents = offers.effects.values()
    if offers.fields and stream.random() < 0.3:
        phone.edit(*stream.choice(list(offers.fields.values())), stream.choice(TEXTS))
    elif offers.gestures and stream.random() < 0.3:
        x, y, to_x, to_y = (stream.uniform(-50, length + 50) for length in phone.profile.size * 2)
        scale, is_fling = stream.choice([0.001, 0.8, 1.3, 1000]), stream.random() < 0.3
        gesture = Gesture(x=x, y=y, to_x=to_x, to_y=to_y, scale=scale, is_fling=is_fling)
        stream.choice(list(offers.gestures.values()))(phone, gesture)
    elif controls and stream.random() < 0.9:
        phone.apply(stream.choice(controls))
    else:
        phone.apply(stream.choice([go_back] * 6 + [go_home, go_to_recents]))


def assert_back_leads_home(phone):
    """On a copy that is never saved. Where Back asks whether to discard something, the answer is yes."""
    home = all_apps()[LAUNCHER].main
    with transaction.atomic():
        for _ in range(60):
            if not isinstance(phone.screen, home):
                depth = len(stack := phone.stack)
                phone.screen.on_back(phone)
                if len(stack) > depth and isinstance(phone.screen, Confirmation):
                    phone.screen.accept(phone)
        assert isinstance(phone.screen, home), phone.stack
        transaction.set_rollback(True)
