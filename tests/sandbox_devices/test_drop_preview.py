import json
from math import inf

import pytest
from playwright.sync_api import expect, sync_playwright

from pesterbox import actions, programs
from tests.driving import payloads
from tests.ios_thumb import IosThumb

SCENES = {
    "one app": lambda ipad: ipad.open_app("Safari"),
    "split": lambda ipad: ipad.split("Safari", "Notes").drag("Split View divider", (590, 400), (380, 400)),
    "three apps": lambda ipad: ipad.split("Safari", "Notes").drag_from_dock("Files", 590),
}
POINTS = [(20, 40), (20, 400), (300, 400), (400, 400), (640, 400), (900, 400), (1160, 40), (1160, 400), (500, 760)]
expect.set_options(timeout=30_000)


def frames(ipad):
    return {(ipad.state.apps[each.bundle_id], style_of(each)) for each in ipad.state.windows}


def style_of(window):
    return f"left: {window.x:g}px; top: {window.y:g}px; width: {window.width:g}px; height: {window.height:g}px"


def preview_at(ipad, name, start, end):
    for preview in ipad.page.select(f'[data-source="{ipad.find(name, "drag")["data-previews"]}"]'):
        zone = {"left": -inf, "right": inf, "top": -inf, "pull": -inf} | json.loads(preview["data-bounds"])
        if zone["left"] < end[0] < zone["right"] and end[1] > zone["top"] and end[1] - start[1] > zone["pull"]:
            return preview
    raise AssertionError(f"No zone holds {end}.")


@pytest.mark.parametrize(
    ("scene", "dragged"),
    [
        *((scene, "Mail") for scene in SCENES),
        ("split", "Safari multitasking"),
        ("three apps", "Notes multitasking"),
        ("three apps", "Files multitasking"),
    ],
)
def test_a_drop_leaves_the_windows_that_its_preview_drew(visit, scene, dragged):
    ipad, start, outcomes = SCENES[scene](IosThumb(visit("mobile-16"))), (590, 30), set()
    if dragged == "Mail":
        ipad.drag("Home", (590, 810), (590, 730))
    prepared = ipad.phone
    for point in POINTS:
        prepared.save()
        before, preview = frames(ipad.wait(1)), preview_at(ipad, dragged, start, point)
        gone = {each["style"] for each in preview.select(".leaving")}
        drawn = {(each["data-name"], each["style"]) for each in preview.select(".arriving")}
        after = frames(ipad.drag(dragged, start, point))
        assert after == {each for each in before if each[1] not in gone} | drawn, point
        assert ("aria-label" in preview.attrs) == (after != before)
        outcomes.add(frozenset(after))
    assert len(outcomes) >= 4


@pytest.mark.parametrize(("to_x", "left"), [(900, 12), (1060, None)])
def test_slide_over_goes_the_way_that_it_is_flung(visit, to_x, left):
    ipad = IosThumb(visit("mobile-16")).open_app("Safari").drag_from_dock("Files", 900)
    ipad.drag("Files multitasking", (980, 38), (to_x, 38), is_fling=True)
    assert next((each.x for each in ipad.state.windows if each.y), None) == left


def test_a_screenshot_shows_the_preview_while_the_finger_is_down(start):
    def look():
        shot = episode.observation.screens["tablet"]
        return [each.name for each in shot.tree.walk() if each.name.startswith("Notes: ")], shot.to_pillow()

    def point_of(name):
        tree = episode.observation.screens["tablet"].tree
        return dict(zip("xy", next(each.point for each in tree.walk() if each.name == name), strict=True))

    episode = start("mobile-16")
    episode.step(actions.Click(**point_of("Safari")))
    episode.step(actions.Drag(path=[(590, 810), (590, 730)]))
    episode.step(actions.PointerDown(**point_of("Notes")))
    for x, place, is_split in ((900, "Slide Over on the right", False), (60, "Split View on the left", True)):
        episode.step(actions.Move(x=x, y=400))
        names, picture = look()
        assert names == [f"Notes: {place}"]
        assert (picture.convert("L").getpixel((590, 600)) == 0) == is_split  # the gap between the panes
    episode.step(actions.PointerUp(x=60, y=400))
    assert look()[0] == []
    last = payloads(episode, "ios.windows_arranged")[-1]["windows"]
    assert [each["bundle_id"] for each in last] == ["com.apple.mobilenotes", "com.apple.mobilesafari"]


def test_a_mouse_drags_across_a_web_page_in_a_window_that_shrinks_the_ipad(start):
    def hold(name, *path):
        page.get_by_role("button", name=name, exact=True).hover()
        page.mouse.down()
        body = page.locator("body").bounding_box()
        for x, y in path:
            page.mouse.move(body["x"] + body["width"] * x / 1180, body["y"] + body["height"] * y / 820)

    episode = start("mobile-16", screen="own", tree=False)
    with sync_playwright() as playwright:
        flags = programs.chrome_sandbox_flags()
        browser = playwright.chromium.launch(executable_path=programs.CHROME.require(), args=flags)
        page = browser.new_page(viewport={"width": 900, "height": 700})
        page.goto(episode.url)
        for name in ("Safari", "Plugsmith"):
            page.get_by_role("button", name=name).click()
        expect(page.frame_locator("iframe").get_by_role("banner")).to_be_visible()
        preview = page.locator(".drop-preview:visible")
        hold("Home", (590, 720))
        page.mouse.up()
        hold("Notes", (1000, 400))
        expect(preview).to_have_accessible_name("Notes: Slide Over on the right")
        page.mouse.up()
        expect(preview).to_have_count(0)
        hold("Notes multitasking", (100, 400))
        expect(preview).to_have_accessible_name("Notes: Split View on the left")
        page.mouse.up()
        expect(page.get_by_role("separator", name="Split View divider")).to_be_visible()
