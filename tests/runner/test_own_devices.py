"""A person plays the devices with a mouse and a keyboard, in their own browser."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.driving import eventually, payloads


@pytest.fixture
def sit_at(start, chrome):
    def open_device(task, **settings):
        episode = start(task, screen="own", **settings)
        chrome.set_window_size(1500, 1200)
        chrome.get(episode.url)
        return episode

    return open_device


def control(chrome, name):
    """Waits for it, since each tap is answered by the server."""
    named = f"[@aria-label='{name}' or (not(@aria-label) and normalize-space()='{name}')]"
    path = f"//*[self::button or self::input or self::textarea or @role]{named}[not(@disabled or ancestor::*[@inert])]"
    return eventually(
        lambda: next((each for each in chrome.find_elements(By.XPATH, path) if each.is_displayed()), None)
    )


def click(chrome, *names):
    for name in names:
        control(chrome, name).click()


def press(chrome, *keys, holding=None):
    chain = ActionChains(chrome)
    (chain.key_down(holding).send_keys(*keys).key_up(holding) if holding else chain.send_keys(*keys)).perform()


def shows(chrome, text, times=1):
    eventually(lambda: chrome.find_element(By.TAG_NAME, "body").text.count(text) >= times)


def tap_quickly(chrome, keys):
    """The taps are sent together, so that they come within the time of a double tap."""
    chain = ActionChains(chrome, duration=0)
    for key in keys:
        chain.click(control(chrome, key))
    chain.perform()


def test_a_held_mouse_selects_a_word_at_once_and_the_selection_stays(sit_at, chrome):
    episode = sit_at("mobile-10")
    click(chrome, "Search apps", "Chrome")
    chrome.switch_to.frame(chrome.find_element(By.TAG_NAME, "iframe"))
    heading = chrome.find_element(By.TAG_NAME, "h1")
    first_word = heading.text.split()[0]
    ActionChains(chrome).move_to_element_with_offset(
        heading, 8 - heading.size["width"] // 2, 8 - heading.size["height"] // 2
    ).click_and_hold().perform()
    chrome.switch_to.default_content()
    control(chrome, "Selection end")
    ActionChains(chrome).release().perform()
    click(chrome, "Copy")
    assert [each["text"] for each in eventually(lambda: payloads(episode, "android.text_copied"))] == [first_word]


@pytest.mark.parametrize(
    ("task", "way", "field", "symbols"),
    [
        ("mobile-11", "Search apps", "Search your apps", ("?123", "= \\ <")),
        ("mobile-06", "Search", "Search", ("123", "#+=")),
    ],
    ids=["android", "ios"],
)
def test_the_keyboard_types_double_letters_and_symbols(sit_at, chrome, task, way, field, symbols):
    sit_at(task)
    click(chrome, way)
    tap_quickly(chrome, "app")
    click(chrome, symbols[0])
    tap_quickly(chrome, "1000@")
    click(chrome, symbols[1], "€", "ABC", "z")
    assert chrome.switch_to.active_element.get_property("value") == "app1000@€z"


def test_escape_at_the_contacts_prompt_does_not_stop_the_import(sit_at, chrome):
    episode = sit_at("popups-09")
    click(chrome, "Import…", "Desktop")
    shows(chrome, "contacts.csv", times=2)  # on the desktop, and in the dialog
    chrome.find_element(By.XPATH, "//*[@role='dialog']//*[@role='option'][contains(., 'contacts.vcf')]").click()
    click(chrome, "Open")
    control(chrome, "Don’t Allow")
    press(chrome, Keys.ESCAPE)
    click(chrome, "Don’t Allow", "Confirm Count")
    eventually(lambda: payloads(episode, "crm.count_confirmed"))
    assert episode.grade().success


def test_after_a_click_on_a_desktop_icon_keys_miss_the_spreadsheet(sit_at, chrome):
    episode = sit_at("popups-16", interruptions="none")

    def type_a_cell(text):
        eventually(lambda: chrome.execute_script("return document.activeElement.matches('iframe')"))
        press(chrome, text, Keys.ENTER)

    chrome.switch_to.frame(chrome.find_element(By.TAG_NAME, "iframe"))
    chrome.find_element(By.CSS_SELECTOR, "[role=gridcell]")
    chrome.switch_to.default_content()
    click(chrome, "shortcuts.txt")
    eventually(lambda: chrome.execute_script("return !document.querySelector('[data-front]')"))
    press(chrome, "stray", Keys.ENTER)
    press(chrome, Keys.TAB, holding=Keys.ALT)
    type_a_cell("meant")
    eventually(lambda: [each for each in episode.events() if "meant" in str(each.payload)])
    assert not [each for each in episode.events() if "stray" in str(each.payload)]


def test_notepad_saves_with_ctrl_s_and_asks_before_closing(sit_at, chrome):
    sit_at("popups-16", interruptions="none")
    click(chrome, "Notepad")
    control(chrome, "Text").send_keys("mine")
    shows(chrome, "(edited)")
    chrome.find_element(By.CSS_SELECTOR, "[data-front] [aria-label=Close]").click()
    shows(chrome, "Do you want to save changes to Untitled?")
    click(chrome, "Cancel", "Text")
    press(chrome, "s", holding=Keys.CONTROL)
    shows(chrome, "Save as a new file")
    press(chrome, Keys.ENTER)
    shows(chrome, "Untitled.txt")


@pytest.mark.parametrize("task", ["mobile-11", "mobile-06", "popups-09"])
def test_a_device_says_when_its_episode_has_ended(sit_at, chrome, task):
    episode = sit_at(task)
    assert "has ended" not in chrome.find_element(By.TAG_NAME, "body").text
    episode.step({"type": "finish"})
    shows(chrome, "The episode has ended")
    assert chrome.execute_script("return document.querySelector(':modal').id") == "ended"


@pytest.mark.parametrize(("task", "kind"), [("mobile-11", "android-notification"), ("mobile-06", "ios-banner")])
def test_a_mouse_swipes_a_notification_away(sit_at, chrome, task, kind):
    episode = sit_at(task, interruptions=f"+{kind}")
    notification = chrome.find_element(By.CSS_SELECTOR, "dialog [value=opened]")
    ActionChains(chrome).click_and_hold(notification).move_by_offset(0, -20).move_by_offset(0, -40).release().perform()
    assert eventually(lambda: payloads(episode, "interruption.resolved"))[0]["outcome"] in ("hidden", "dismissed")
