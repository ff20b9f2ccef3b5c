"""Each gesture, as the page sees it. The pad is the top 300 pixels of the screenshot, and the list the next 600."""

import asyncio
import time
from itertools import count

import pytest

pytestmark = pytest.mark.browser

PAD = {"x": 300, "y": 150}
AT = {"x": 200, "y": 100}
CLICK = {"name": "click", "on": "pad", "isTrusted": True}
LONG_PRESS = {"name": "longpress", "on": "pad", "at": AT}


def names(phone):
    return [each["name"] for each in phone.heard]


def test_two_separate_taps_are_two_trusted_clicks(phone):
    phone.do("click", **PAD)
    phone.do("click", **PAD)
    assert phone.heard == [CLICK, CLICK]


def test_a_count_of_two_is_a_double_tap_and_where_nothing_takes_that_two_clicks(phone):
    phone.do("click", **PAD, count=2)
    assert phone.heard == [CLICK, {"name": "doubletap", "on": "pad", "at": AT}, CLICK]


def test_a_double_tap_that_is_taken_is_no_second_click(phone):
    x, y = phone.user.see("Row 2").point
    phone.do("click", x=x, y=y, count=2)
    assert names(phone) == ["click", "doubletap"]


def test_a_hold_or_a_right_click_is_a_long_press_and_no_click(phone):
    phone.do("click", **PAD, hold_ms=10_000)
    phone.do("click", **PAD, button="right")
    phone.do("click", **PAD, hold_ms=300)
    assert phone.heard == [LONG_PRESS, LONG_PRESS, CLICK]


def test_a_drag_that_scrolls_nothing_is_a_swipe(phone):
    for end in ([300, 30], [300, 900], [30, 150], [600, 180]):
        phone.do("drag", path=[[300, 150], end])
    assert [each["direction"] for each in phone.heard] == ["up", "down", "left", "right"]
    plain = {"name": "swipe", "on": "pad", "isFling": False, "wasHeld": False}
    assert phone.heard[0] == {**plain, "direction": "up", "from": AT, "to": {"x": 200, "y": 20}}


def test_a_quick_swipe_is_a_fling_and_the_next_tap_still_clicks(phone):
    phone.do("drag", path=[[30, 150], [600, 150]], duration_ms=100)
    phone.do("click", **PAD)
    phone.do("drag", path=[[30, 150], [600, 150]], duration_ms=3000)
    assert [each.get("isFling") for each in phone.heard] == [True, None, False]


def test_a_held_drag_is_a_long_press_and_then_a_swipe(phone):
    phone.do("drag", path=[[300, 150], [300, 700]], hold_ms=600)
    assert names(phone) == ["longpress", "swipe"]
    assert (phone.heard[1]["wasHeld"], phone.heard[1]["isFling"]) == (True, False)


def test_a_slow_drag_is_not_a_held_one(phone):
    phone.do("drag", path=[[300, 150], [300, 1200]], duration_ms=10_000)
    assert names(phone) == ["swipe"]


def test_a_drag_scrolls_by_exactly_its_travel_and_says_nothing(phone):
    phone.do("drag", path=[[300, 800], [300, 200]])
    phone.do("drag", path=[[300, 400], [310, 490]])
    assert (phone.scrolled, phone.heard) == (510, [])


def test_a_fling_scrolls_further_and_always_as_far(open_phone):
    phones = open_phone(), open_phone()
    for phone in phones:
        phone.do("drag", path=[[300, 800], [300, 500]], duration_ms=100)
    assert [phone.scrolled for phone in phones] == [1200, 1200]


def test_a_list_that_cannot_go_that_way_leaves_a_swipe(phone):
    phone.do("drag", path=[[300, 400], [300, 800]])
    phone.do("drag", path=[[500, 400], [100, 400]])
    assert [each["direction"] for each in phone.heard] == ["down", "left"]


def test_a_cancelled_long_press_drags_and_any_other_scrolls(phone):
    x, y = phone.user.see("Row 2").point
    phone.do("drag", path=[[x, y], [x, y - 150]], hold_ms=600)
    assert (phone.scrolled, names(phone)) == (0, ["longpress", "swipe"])
    phone.do("drag", path=[[500, 800], [500, 650]], hold_ms=600)
    assert phone.scrolled == 150


@pytest.mark.parametrize(("x", "scale"), [(300, 2), (300, 0.5), (3, 20), (300, 0.1)])
def test_a_pinch_has_its_scale_and_centre(phone, x, scale):
    phone.do("pinch", x=x, y=150, scale=scale)
    centre = pytest.approx({"x": x / 1.5, "y": 100}, abs=0.1)
    assert phone.heard == [{"name": "pinch", "on": "pad", "scale": pytest.approx(scale, rel=0.01), "centre": centre}]


def test_the_pointer_actions_are_one_finger(phone):
    phone.do("move", x=300, y=800)
    phone.do("pointer_up", x=300, y=800)
    phone.do("pointer_down", x=500, y=800)
    phone.do("move", x=500, y=710)
    assert phone.scrolled == 90
    phone.do("pointer_up", x=500, y=650)
    assert phone.scrolled == 150


def test_a_finger_left_down_does_not_spoil_the_next_tap(phone):
    phone.do("pointer_down", x=300, y=800)
    phone.do("click", **PAD)
    assert phone.heard == [CLICK]


def test_a_finger_may_rest_for_longer_than_chromium_takes_to_see_a_long_press(phone):
    phone.do("pointer_down", x=500, y=800)
    phone.run(asyncio.sleep(1.5))
    phone.do("pointer_up", x=500, y=650)
    assert phone.scrolled == 150


def test_a_mouse_counts_as_a_finger(phone):
    def mouse(*spots, button="left"):
        kinds = ["mousePressed", *["mouseMoved"] * len(spots[1:]), "mouseReleased"]
        for kind, (x, y), seconds in zip(kinds, [*spots, spots[-1]], clock, strict=False):
            event = {"type": kind, "x": x, "y": y, "button": button, "clickCount": 1, "timestamp": seconds}
            phone.run(phone.screen._point(event))
        phone.run(phone.look())

    clock = count(time.time(), 0.2)
    mouse((300, 150))
    mouse((300, 150), (150, 150))
    mouse((300, 150), button="right")
    mouse((450, 750), (450, 600))
    assert (names(phone), phone.scrolled) == (["click", "swipe", "longpress"], 150)


def test_a_handle_that_cancels_its_press_is_dragged_and_not_scrolled(phone):
    x, y = phone.user.see("Row 3").point
    phone.do("drag", path=[[x, y], [x, y - 150]])
    assert (phone.scrolled, names(phone)) == (0, ["swipe"])


def test_scroll_is_in_pixels_of_the_screenshot(phone):
    phone.do("scroll", x=300, y=600, dy=450)
    phone.do("scroll", x=300, y=600, dy=-150)
    assert phone.scrolled == 300


def test_the_system_buttons_are_keys(phone):
    for button in ("back", "home", "recents"):
        phone.do("system", button=button)
    assert names(phone) == ["GoBack", "GoHome", "AppSwitch"]
