import re
from importlib import import_module

import pytest
from django.apps import apps

from pesterbox import actions
from sandbox_devices.ios import driver
from sandbox_devices.ios.apps.safari import APP
from sandbox_devices.ios.apps.safari.driver import visit as open_site
from sandbox_devices.models import StoredDevice
from tests.ios_thumb import IosThumb

GOAL = "ios-safari.send-texted-reading"
SEARCH = re.compile("^Search the")  # the news site's field


@pytest.fixture
def safari(visit):
    return IosThumb(visit(GOAL)).open_app("Safari")


def go_to(phone, typed):
    phone.tap("Address").type("Address", typed)
    return phone.send(phone.find("Address", "enter")["data-enter"])


def follow_link(phone, address):
    frame = phone.page.select_one("[data-frame]")
    for each in (frame["data-address"], address):
        phone.send(frame["data-frame"], text=f"{frame['data-loads']} {each}")
    return phone


def shown(phone):
    frame = phone.page.select_one("[data-frame]")
    return frame and frame["data-address"]


def can_use(phone, name):
    return "disabled" not in phone.page.select_one(f"[aria-label='{name}']").attrs


def test_back_and_forward_retrace_addresses_and_links_until_a_new_page_is_opened(safari):
    assert not can_use(safari, "Previous page")
    follow_link(go_to(safari, "courier"), "news.local/sport")
    assert "server can’t be found" in go_to(safari, "https://<b>.example.test").text
    assert [shown(safari.tap("Previous page")) for _ in range(3)] == ["news.local/sport", "news.local/", None]
    assert [shown(safari.tap("Next page")) for _ in range(2)] == ["news.local/", "news.local/sport"]
    assert can_use(safari, "Next page")
    assert not can_use(follow_link(safari, "news.local/business"), "Next page")


def test_each_tab_keeps_its_page_and_closing_the_last_leaves_a_start_page(safari):
    go_to(safari.tap("Plugsmith", "Tabs", "New Tab"), "news.local/sport")
    assert "2 Tabs" in safari.tap("Tabs").text
    assert shown(safari.tap("Plugsmith")) == "shop.local/"
    assert shown(safari.tap("Tabs", "Close Plugsmith", "Done")) == "news.local/sport"
    assert "Favorites" in safari.tap("Tabs", "Close The Aldermoor Courier", "Start Page").text


def test_a_saved_page_is_in_the_reading_list_and_is_a_side_effect(safari):
    go_to(safari, "venue.local/venue.html").tap("Share", "Add to Reading List", "Previous page")
    assert shown(safari.tap("Bookmarks", "Hallkeeper")) == "venue.local/venue.html"
    assert [each.name for each in safari.grade().side_effects] == ["record_changed"]


def test_a_page_that_was_left_open_before_there_were_tabs_is_the_only_tab(safari):
    devices = StoredDevice.of(safari.episode)
    page = {"name": "safari", "address": "news.local/sport", "history": ["", "news.local/"], "loads": 7}
    state = {"serial": 4, "bundle_id": APP.bundle_id, "page": page, "typed": "sh"}
    session = devices.get().session
    session["stacks"][APP.bundle_id] = [{"screen": "sandbox_devices.ios.apps.safari.BrowserTab", "state": state}]
    devices.update(session=session)
    import_module("sandbox_devices.migrations.0003_safari_tabs").give_safari_tabs(apps, None)
    assert shown(safari.wait(1)) == "news.local/sport"
    assert shown(safari.tap("Previous page")) == "news.local/"


async def has_the_narrow_layout(user):
    """The news site has its sections under its title in any layout, and its search box beside them only if wide."""
    section, search = await user.find("Home", role="link"), await user.find(SEARCH, role="field")
    return search.box[1] > section.box[1] + section.box[3]


def test_the_iphone_has_the_narrow_layout_and_input_reaches_into_it(play_script):
    async def script(user):
        await open_site(user, "news.local")
        assert await has_the_narrow_layout(user)
        await user.click(re.compile("^Contact|^About|^Privacy"), role="link")  # in the footer
        await user.click("Previous page")
        await user.fill(SEARCH, "half typed")
        for name in ("Tabs", "New Tab", "Plugsmith", "Tabs", "The Aldermoor Courier"):
            await user.click(name, role="button")
        assert user.see(SEARCH, role="field").value == "half typed"
        await user.click("Page Menu")
        await user.click("Request Desktop Website")
        assert not await has_the_narrow_layout(user)

    play_script(GOAL, script)


def test_an_ipads_page_follows_its_pane_and_a_press_in_it_takes_the_keys(play_script):
    async def script(user):
        await open_site(user, "news.local")
        assert not await has_the_narrow_layout(user)
        await driver.multitask(user, "Safari", "Split View")
        await driver.open_app(user, "Notes")
        await driver.drag_divider(user, (380, 400))
        assert await has_the_narrow_layout(user)
        await user.fill("Search", "boil")
        await user.fill(SEARCH, "wind")
        assert [user.see(name, role="field").value for name in ("Search", SEARCH)] == ["boil", "wind"]
        await user.do(actions.System(button="back"))
        assert user.see("Favorites")

    play_script("mobile-16", script)
