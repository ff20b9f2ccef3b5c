import pytest
from hypothesis import given
from hypothesis import strategies as st

from device_bridge.ios.windows import slide_over, split_view
from sandbox_devices.ios.layout import Layout
from tests.ios_thumb import IosThumb

DISPLAY = (1180, 820)
apps, sides = st.sampled_from("abcd"), st.sampled_from(["left", "right"])
changes = st.one_of(
    st.tuples(st.sampled_from(["open", "remove", "fill_screen"]), apps),
    st.tuples(st.sampled_from(["split", "float_over"]), apps, sides),
    st.tuples(st.just("wait_for_another"), apps, st.sampled_from(["Split View", "Slide Over"])),
    st.tuples(st.just("go_home")),
)


@pytest.fixture
def ipad(visit):
    return IosThumb(visit("mobile-16"))


@given(st.lists(changes, min_size=5, max_size=25))
def test_an_app_is_in_one_place_and_the_frames_tell_which(steps):
    layout = Layout()
    for name, *arguments in steps:
        getattr(layout, name)(*arguments)
        placed = [*(app for space in layout.spaces for app in space.apps), layout.floating]
        assert len(placed) == len(set(placed))
        windows = layout.windows(DISPLAY)
        panes, floating = split_view(windows, DISPLAY), slide_over(windows, DISPLAY)
        assert [each.bundle_id for each in panes or windows[:1]] == layout.panes
        assert ([floating.bundle_id] if floating else []) == layout.visible[len(layout.panes) :]


@pytest.mark.parametrize(
    ("x", "widths"), [(640, [585, 585]), (420, [375, 795]), (900, [795, 375]), (1150, [1180]), (20, [1180])]
)
def test_the_divider_snaps_and_closes_a_pane_at_the_edge(ipad, x, widths):
    ipad.split("Safari", "Notes").drag("Split View divider", (590, 400), (x, 400))
    assert [window.width for window in ipad.state.windows] == widths
    assert ipad.on_screen[0] == ("Notes" if x == 20 else "Safari")


@pytest.mark.parametrize(
    ("x", "frames"),
    [(30, [(0, 585), (595, 585)]), (300, [(0, 1180), (12, 375)]), (900, [(0, 1180), (793, 375)])],
)
def test_an_app_from_the_dock_splits_at_an_edge_and_floats_elsewhere(ipad, x, frames):
    ipad.open_app("Safari").drag_from_dock("Notes", x)
    assert [(window.x, window.width) for window in ipad.state.windows] == frames
    assert ipad.on_screen.index("Notes") == (x != 30)


def test_slide_over_is_pushed_off_the_side_and_pulled_back(ipad):
    ipad.open_app("Safari").drag_from_dock("Files", 900).drag("Files multitasking", (980, 38), (1170, 38))
    assert ipad.on_screen == ["Safari"]
    assert ipad.tap("Show Slide Over").on_screen == ["Safari", "Files"]


def test_each_window_keeps_its_own_pages(ipad):
    ipad.split("Notes", "Files").tap("Groceries", "Receipts", "Plugsmith.txt")
    assert ipad.find("Note", "field")["data-value"].startswith("Groceries")
    assert "Total £9.99" in ipad.text
    assert "Total £9.99" not in ipad.system("GoBack").text
    assert ipad.find("Note", "field")


def test_an_app_that_is_restarted_in_its_pane_does_not_take_the_focus(ipad):
    device = ipad.split("Notes", "Files").tap("Receipts").phone
    notes, files = device.layout.visible
    device.kill(notes)
    assert device.session.focused == files
