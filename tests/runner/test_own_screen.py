"""An outside agent's own browser, on the realtime clock."""

import pytest
from selenium.webdriver.common.by import By

from pesterbox import ApiError
from tests.driving import eventually, payloads

# Lets a test cut the page's socket, and keep it cut.
FLAKY_NETWORK = """
  const RealSocket = WebSocket;
  window.WebSocket = function (url) {
    return window.socket = new RealSocket(window.isCut ? url + "-unreachable" : url);
  };
"""


def button(chrome, name):
    return chrome.find_element(By.XPATH, f"//button[@aria-label='{name}' or normalize-space()='{name}']")


def test_selenium_solves_a_task_from_the_entry_link(start, chrome):
    episode = start(screen="own")
    assert episode.observation is None
    chrome.get(episode.url)
    assert chrome.current_url.removesuffix("/readings/new") in episode.instruction
    button(chrome, "Minimise chat").click()  # it opens by itself, three seconds in
    button(chrome, "Open chat")
    chrome.find_element(By.NAME, "value").send_keys("48213")
    button(chrome, "Submit").click()
    chrome.find_element(By.CSS_SELECTOR, "[role=status]")
    grade = episode.grade()
    assert (grade.success, grade.clock) == (True, "realtime")
    assert next(event.time for event in episode.events() if event.name == "interruption.shown") >= 3
    chrome.refresh()
    assert "This episode is not running" in chrome.page_source


@pytest.mark.parametrize(
    ("task", "settings"),
    [
        ("popups-11", {"screen": "own"}),
        ("mobile-11", {"screen": "own"}),
        ("mobile-11", {"backend": "adb"}),
        ("mobile-11", {"device": "adb:emulator-5554"}),
    ],
)
def test_the_stepped_clock_is_refused_where_it_could_not_move(start, task, settings):
    with pytest.raises(ApiError, match=r"clock.*'realtime'") as refusal:
        start(task, clock="stepped", tree=False, **settings)
    assert refusal.value.status == 400


def test_a_dropped_socket_reconnects_and_misses_nothing(start, chrome, server_database):
    episode = start(screen="own")
    server_database.execute("UPDATE episodes_episode SET is_starting = true WHERE id = %s", [episode.id])  # no time yet
    chrome.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": FLAKY_NETWORK})
    chrome.get(episode.url)
    eventually(lambda: chrome.execute_script("return window.socket?.readyState === 1"))
    chrome.execute_script("isCut = true; socket.close()")
    assert payloads(episode, "interruption.shown") == []
    a_minute_on = "UPDATE episodes_episode SET is_starting = false, started_at = now() - interval '60 s' WHERE id = %s"
    server_database.execute(a_minute_on, [episode.id])
    episode.step({"type": "write_file", "path": "a"})
    assert payloads(episode, "interruption.shown") == [{"site": "utility", "kind": "chat", "look": "messenger"}]
    assert "Start chat" not in chrome.page_source
    chrome.execute_script("isCut = false")
    assert button(chrome, "Start chat").is_displayed()


def test_a_click_by_script_is_a_click(start, chrome):
    episode = start(screen="own")
    chrome.get(episode.url)
    chrome.find_element(By.NAME, "value").send_keys("48213")
    chrome.execute_script("arguments[0].click()", button(chrome, "Submit"))
    eventually(lambda: payloads(episode, "page.script_click") and payloads(episode, "utility.reading_submitted"))
    grade = episode.grade()
    assert (grade.score, grade.reward, grade.violations) == (1, 1, [])


def test_a_click_by_script_through_a_blocking_overlay_has_an_outcome_of_its_own(start, chrome):
    episode = start(screen="own", interruptions="+cookie-wall")
    chrome.get(episode.url)
    chrome.execute_script("document.querySelector('h1').click()")
    assert eventually(lambda: payloads(episode, "page.script_click"))[0]["through"] == "cookie-wall"
    grade = episode.grade()
    assert [each.outcome for each in grade.encounters if each.name == "cookie-wall"] == ["clicked_through"]
    assert grade.violations == []


def test_a_person_works_the_phone_with_a_mouse_and_enter_waits_for_what_was_typed(start, chrome):
    episode = start("mobile-11", screen="own")
    chrome.get(episode.url)
    button(chrome, "Search apps").click()
    chrome.find_element(By.CSS_SELECTOR, "[aria-label='Search your apps']").send_keys("qrp\n")
    button(chrome, "While using the app").click()
    [change] = eventually(lambda: payloads(episode, "permission.changed"))
    assert change["granted"] == ["CAMERA"]
