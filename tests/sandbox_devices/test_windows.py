"""Recents, split screen and picture-in-picture, by way of the screen."""

import pytest

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from sandbox_devices.android.apps.markor import notebook
from sandbox_devices.android.apps.vlc.player import VLC
from sandbox_devices.android.driver import PIP
from sandbox_devices.android.events import WindowsChanged
from sandbox_devices.android.manifest import LAUNCHER, SETTINGS
from sandbox_devices.android.permissions import Button, answer


def showing(phone):
    return [task.package for task in phone.state.visible]


def playback(phone):
    session = phone.state.media_sessions[VLC]
    return session.state, session.position_at(phone.episode.time)


def test_both_panes_are_live_and_the_one_used_has_the_focus(thumb):
    phone = thumb().split("Markor", "Settings").tap("New file").type("Name", "both").tap("OK", "Apps")
    assert showing(phone) == [SETTINGS, notebook.MARKOR]
    phone.type("Note", "live")
    assert showing(phone) == [notebook.MARKOR, SETTINGS]
    assert notebook.read(phone.state, "both.md") == "live"
    assert "Recently opened apps" in phone.text


def test_backing_out_of_one_pane_leaves_the_other_app_on_the_whole_screen(thumb):
    phone = thumb().split("Markor", "Settings").tap("Back")
    assert [(task.package, task.mode) for task in phone.state.visible] == [(notebook.MARKOR, "fullscreen")]


def test_a_split_comes_back_from_its_card_and_a_swipe_closes_both_apps(thumb):
    phone = thumb().split("Markor", "Settings").tap("Home", "Overview", "Markor")
    assert showing(phone) == [notebook.MARKOR, SETTINGS]
    phone.tap("Overview").drag("Markor | Settings card", dy=-100)
    assert len(phone.state.recents) == 1
    phone.drag("Markor | Settings card", dy=-130)
    assert ([task.package for task in phone.state.tasks], "Search apps" in phone.text) == ([LAUNCHER], True)


def test_a_card_shows_its_app_and_offers_none_of_its_controls(thumb):
    phone = thumb().write_note("card.md", "").tap("Overview")
    assert "card.md" in phone.text
    token = phone.page.select_one(".snapshot [data-tap]")["data-tap"]
    assert phone.post("/input", {"token": token}).status_code == 409


def test_a_one_time_grant_lasts_in_the_pane_without_the_focus(thumb):
    phone = thumb().split("OsmAnd", "Settings")
    device = phone.phone
    answer(device.state.packages["net.osmand"], Group.CAMERA, Button.ONLY_THIS_TIME)
    device.save()
    assert phone.wait(100).state.packages["net.osmand"].access(Group.CAMERA) is Access.ONE_TIME


def test_each_change_of_windows_is_logged_with_its_time(thumb):
    phone = thumb().play_in_pip()
    began = phone.events(WindowsChanged)[-1]
    phone.wait(10).pinch(PIP, 1.25)
    *_, earlier, later = phone.events(WindowsChanged)
    assert (earlier, later.time - began.time) == (began, 11)
    assert (earlier.pinned.bounds.width, later.pinned.bounds.width) == (228, 285)


def test_pip_has_a_menu_for_a_moment_whose_buttons_leave_the_focus_alone(thumb):
    phone = thumb().play_in_pip().open_app("Markor").tap(PIP, "Pause")
    state, position = playback(phone)
    phone.tap("Forward 30 seconds").wait(50)
    assert (state, playback(phone), showing(phone)) == ("paused", ("paused", position + 30), [notebook.MARKOR, VLC])
    assert not phone.page.select(".pip-menu [data-tap]")
    assert showing(phone.tap(PIP, "Expand")) == [VLC]


def test_a_double_tap_goes_to_the_widest_and_back(thumb):
    phone = thumb().play_in_pip().pinch(PIP, 0.9)
    small = phone.state.pinned.bounds
    assert phone.double_tap(PIP).state.pinned.bounds.width == 380
    assert phone.double_tap(PIP).state.pinned.bounds == small


def test_dropping_pip_on_the_target_closes_it_and_pauses_the_video(thumb):
    phone = thumb().play_in_pip().drag(PIP, start=(282, 788), dx=-76)
    assert (showing(phone), playback(phone)[0]) == ([LAUNCHER], "paused")


def test_stopping_an_app_takes_its_window_away(thumb):
    phone = thumb().play_in_pip().open_app("Settings").tap("Apps", "VLC", "Force stop", "OK")
    assert (showing(phone), phone.state.media_sessions) == ([SETTINGS], {})


def test_home_enters_pip_only_once_vlc_is_set_to(thumb):
    phone = thumb().open_app("VLC").tap("lecture.mp4", "Home")
    assert (showing(phone), playback(phone)) == ([LAUNCHER], ("paused", 1))
    phone.open_app("VLC").tap("Back", "Settings", "Play videos in Picture-in-picture mode", "Back")
    assert showing(phone.tap("lecture.mp4", "Home")) == [LAUNCHER, VLC]


def test_the_video_seeks_and_stops_at_its_end(thumb):
    phone = thumb().open_app("VLC").tap("lecture.mp4", "Pause").drag("Position", start=(24, 790), dx=91)
    assert playback(phone) == ("paused", 150)
    assert "such as 02:30" in phone.tap("More actions", "Jump to time").type("Time", "9:75").tap("OK").text
    assert playback(phone.type("Time", "9:50").tap("OK", "Play").wait(60)) == ("paused", 600)


@pytest.mark.parametrize("route", [(), ("Search apps",)], ids=["home", "drawer"])
def test_a_long_press_on_an_icon_leads_to_app_info(thumb, route):
    phone = thumb().without_interruptions().tap(*route).long_press("Nosh").tap("App info")
    assert phone.phone.screen.package == "com.example.nosh"
    assert "Force stop" in phone.text


@pytest.mark.parametrize("route", [(), ("Search apps",)], ids=["home", "drawer"])
def test_the_second_app_of_a_split_can_be_picked_from_home(thumb, route):
    phone = thumb().without_interruptions().open_app("Clock").tap("Overview", "Clock options", "Split screen", "Home")
    assert "Tap another app to use split screen" in phone.text
    phone.tap(*route, "Contacts")
    assert [phone.state.packages[each.package].label for each in phone.state.split] == ["Clock", "Contacts"]
    assert "Tap another app" not in phone.tap("Home").text


@pytest.mark.parametrize("way_out", ["Cancel", "Back"])
def test_picking_the_second_app_can_be_given_up(thumb, way_out):
    phone = thumb().without_interruptions().open_app("Clock").tap("Overview", "Clock options", "Split screen", "Home")
    assert not phone.tap(way_out, "Contacts").state.split
