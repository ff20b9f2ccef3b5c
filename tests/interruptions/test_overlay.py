"""The overlay in a real browser: what its shadow root keeps out, and what must still get through."""

import asyncio
import re

import pytest
from selenium.webdriver.common.by import By

from interruptions import engine
from interruptions.kinds.newsletter import Newsletter
from pesterbox import AsyncClient, actions
from pesterbox.user import User
from tests.driving import click, eventually, key, payloads, see, tree, typing, wait

HOSTILE_CSS = """
  *, ::before, ::after, ::backdrop {
    margin: 9px !important; padding: 7px !important; color: red !important; font: italic 31px/3 serif !important;
    letter-spacing: 5px !important; text-align: right !important; text-transform: uppercase !important;
    white-space: pre !important; direction: rtl !important; visibility: hidden !important; border: 3px solid !important;
  }
  div, dialog, form, button, p, .layer, .button, #layers { display: table !important; width: 50px !important; zoom: 2; }
  div { position: absolute !important; transform: scale(.5) !important; opacity: .1 !important; }
"""
ADD_CSS = "document.head.append(Object.assign(document.createElement('style'), { textContent: arguments[0] }))"
LAYOUT = """
  return [...(layers.shadowRoot ?? layers).querySelectorAll("dialog, dialog *")].map((each) => {
    const { color, font, visibility } = getComputedStyle(each);
    return [each.getBoundingClientRect().toJSON(), color, font, visibility];
  });
"""


@pytest.fixture
def show(showroom):
    """Starts an episode that shows one look, as in `chat/greeter`, a second after its page."""
    episodes = []

    def show(variant, screen="headless"):
        episodes.append(showroom.start("looks-01", variant=variant, screen=screen, tree=screen != "own"))
        if screen != "own":
            episodes[-1].step(wait(2))
        return episodes[-1]

    yield show
    for episode in episodes:
        episode.grade()


def overlay_control(chrome, name):
    return chrome.find_element(By.XPATH, f"//*[@id='layers']//button[.='{name}' or @aria-label='{name}']")


def heading_top(episode):
    return next(each for each in tree(episode).walk() if each.role == "heading").box[1]


def test_the_clinics_menu_styles_leave_the_region_dialogs_menu_look_alone(start):
    episode = start("popups-18", 7352, interruptions="storm", screen="headless")
    texts = [each.name for each in see(episode, "Choose your region").walk() if each.role == "text"]
    assert "We think that your country is Japan. What Larchfield Health can offer you depends on it." in texts


@pytest.mark.browser
def test_a_shadow_root_takes_its_hosts_theme_and_none_of_its_other_styles(visit, chrome, tmp_path):
    visitor = visit("popups-02", screen="headless", interruptions="none")
    engine.schedule(visitor.episode, Newsletter())
    overlay = re.search(r'(?s)<div id="layers".*</template>', visitor.get().text)[0]
    (tmp_path / "host.html").write_text(f"<!doctype html><meta charset=utf-8>{overlay}</div>")
    chrome.get((tmp_path / "host.html").as_uri())
    chrome.execute_script("layers.shadowRoot.querySelector('dialog').showModal()")
    button = chrome.find_element(By.ID, "layers").shadow_root.find_element(By.CSS_SELECTOR, ".button")
    assert (button.aria_role, button.accessible_name) == ("button", "Claim my discount")
    assert_only_themed(chrome, button, HOSTILE_CSS)


@pytest.mark.sweep
def test_in_the_callers_browser_xpath_finds_the_overlay_and_the_hosts_ordinary_rules_miss_it(show, chrome):
    chrome.get(show("newsletter/split", "own").url)
    button, dialog = overlay_control(chrome, "Keep me posted"), chrome.find_element(By.CSS_SELECTOR, "dialog")
    assert (dialog.aria_role, dialog.accessible_name, button.aria_role) == ("dialog", "Newsletter", "button")
    assert_only_themed(chrome, button, HOSTILE_CSS.replace(" !important", "").replace("direction: rtl;", ""))


def assert_only_themed(chrome, button, hostile):
    before = chrome.execute_script(LAYOUT)
    chrome.execute_script(ADD_CSS, hostile)
    assert chrome.execute_script(LAYOUT) == before
    chrome.execute_script(ADD_CSS, ":root { --brand: #010203; }")
    assert button.value_of_css_property("background-color") == "rgba(1, 2, 3, 1)"


@pytest.mark.sweep
@pytest.mark.parametrize("script", ["click()", "dispatchEvent(new MouseEvent('click'))"])
def test_a_scripts_click_in_the_overlay_is_reported_once(show, chrome, script):
    episode = show("newsletter/split", "own")
    chrome.get(episode.url)
    chrome.execute_script(f"arguments[0].{script}", overlay_control(chrome, "Close"))
    eventually(lambda: payloads(episode, "page.script_click") and payloads(episode, "interruption.resolved"))
    assert [(each["target"], each["through"]) for each in payloads(episode, "page.script_click")] == [("Close", None)]


@pytest.mark.sweep
def test_a_banner_pushes_the_page_down_until_it_is_closed(show):
    episode = show("app-banner/smart")
    pushed = heading_top(episode)
    click(episode, "Close")
    assert pushed - heading_top(episode) == 84


@pytest.mark.sweep
def test_a_modal_keeps_the_page_still_and_escape_closes_it(show):
    episode = show("newsletter/split")
    scroll = {"type": "scroll", "x": 20, "y": 400, "dy": 40}
    episode.step([scroll, key("Escape")])
    assert [each["outcome"] for each in payloads(episode, "interruption.resolved")] == ["closed"]
    top = heading_top(episode)
    episode.step(scroll | {"dy": -40})
    assert heading_top(episode) == top
    episode.step(scroll)
    assert heading_top(episode) < top


@pytest.mark.sweep
def test_a_field_in_the_overlay_takes_the_focus_and_the_clipboard_and_is_not_the_pages_first_input(show):
    episode = show("newsletter/split")
    click(episode, "Your email address")
    episode.step([typing("ab"), *map(key, ("ctrl+a", "ctrl+c", "End", "ctrl+v"))])
    field = see(episode, "Your email address")
    assert (field.focused, field.value, payloads(episode, "page.input")) == (True, "abab", [])


@pytest.mark.sweep
def test_a_windows_own_drop_down_list_opens_from_the_overlay(show):
    episode = show("age-gate/lists", "window")
    click(episode, "Month")
    episode.step(typing("March\n"))
    assert see(episode, "Month").value == "March"


@pytest.mark.sweep
def test_a_drop_down_list_in_the_overlay_takes_clicks(show):
    episode = show("age-gate/lists")
    click(episode, "Month")
    click(episode, "March")
    assert see(episode, "Month").value == "March"
    assert not [each for each in tree(episode).walk() if each.role == "listbox"]


@pytest.mark.sweep
def test_a_double_click_in_the_overlay_presses_once(show):
    episode = show("survey/stars")
    click(episode, "3 stars", count=2)
    assert len(payloads(episode, "survey.answered")) == 1


@pytest.mark.sweep
def test_the_overlay_takes_taps_typing_and_the_clipboard_inside_a_phones_browser(showroom):
    async def play():
        async with AsyncClient(showroom.url, showroom.api_key) as client:
            episode = await client.start("looks-04", tree=True)
            user = User(episode)
            await user.click("Search apps")
            await user.do(actions.Type(text="Chrome\n"))
            await user.click("Search or type URL")
            await user.do(actions.Type(text="utility.local\n"))
            await user.long_press("Wait! Don’t miss out")
            await user.click("Copy")
            await user.fill("Your email address", "oh")
            await user.press("ctrl+v")
            assert user.see("Your email address").value == "ohmiss"
            await Newsletter().dismiss(user)
            return await episode.grade()

    assert asyncio.run(play()).success


@pytest.mark.sweep
def test_a_button_whose_request_fails_says_so_and_can_be_pressed_again(show, chrome):
    chrome.get(show("newsletter/split", "own").url)
    button = overlay_control(chrome, "Close")
    chrome.execute_cdp_cmd("Network.enable", {})
    chrome.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/_/interruptions/*"]})
    button.click()
    assert "didn’t go through" in chrome.find_element(By.CSS_SELECTOR, "dialog [role=alert]").text
    chrome.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})
    button.click()
    eventually(lambda: not chrome.execute_script("return document.querySelector('dialog')"))
