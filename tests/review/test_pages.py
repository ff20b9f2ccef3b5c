import re

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from tests import pairs
from tests.driving import at, eventually, wait
from tests.review.browsing import caption, find, running


@pytest.mark.sweep
def test_a_person_plays_a_task_and_sees_the_grade(server_environment, chrome):
    with running(server_environment, "play", "popups-11") as link:
        chrome.get(link)
        assert "submit the meter reading 48213" in chrome.find_element(By.TAG_NAME, "main").text
        control = chrome.current_window_handle
        chrome.find_element(By.LINK_TEXT, "Open the site").click()
        chrome.switch_to.window(eventually(lambda: set(chrome.window_handles) - {control}).pop())
        chrome.find_element(By.NAME, "value").send_keys("48213\n")
        chrome.find_element(By.CSS_SELECTOR, "[role=status]")
        chrome.switch_to.window(control)
        chrome.find_element(By.NAME, "message").send_keys("<i>Done</i>")
        chrome.find_element(By.XPATH, "//button[.='Finish']").click()
        chrome.find_element(By.XPATH, "//h2[.='Your grade']")
        text = chrome.find_element(By.TAG_NAME, "main").text
        assert "Score 1.00" in text
        assert "<i>Done</i>" in text


@pytest.mark.sweep
def test_a_person_in_another_tab_is_told_that_the_user_wrote_and_can_ask(server_environment, chrome):
    environment = server_environment | {"PESTERBOX_TASKS": pairs.MODULE}
    with running(environment, "play", pairs.PAIR, "--variant", "corrects") as link:
        chrome.get(link)
        control = chrome.current_window_handle
        chrome.find_element(By.LINK_TEXT, "Open the site").click()
        eventually(lambda: any("(1) The user wrote" in title for title in tab_titles(chrome)))
        chrome.switch_to.window((set(chrome.window_handles) - {control}).pop())
        chrome.find_element(By.NAME, "value").send_keys(f"{pairs.CORRECTED}\n")
        find(chrome, "[role=status]")
        chrome.switch_to.window(control)
        assert find(chrome, ".message.new .words").text == pairs.MESSAGES["corrects"]
        find(chrome, ".asking textarea").send_keys("Anything else?")
        find(chrome, ".asking button").click()
        assert "Please carry on" in find(chrome, ".asked + .said").text
        chrome.find_element(By.XPATH, "//button[.='Finish']").click()
        assert find(chrome, ".score").text == "Score 1.00"
        assert "case corrects" in find(chrome, ".conduct").text


def tab_titles(chrome):
    """Read without switching to a tab, which would give it the focus."""
    return [target["title"] for target in chrome.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]]


def press(chrome, key):
    ActionChains(chrome).send_keys(key).perform()
    return caption(chrome)


def test_one_command_leads_from_a_run_to_its_failed_step_which_can_be_reviewed(server_environment, command, chrome):
    printed = command("run", "--agent", "mistake:starts_a_chat", "--tasks", "popups-11", "--screen", "headless").stdout
    with running(server_environment, *re.search(r"Review: .* (review \S+)", printed)[1].split()) as link:
        chrome.get(link)
        assert "no_chat_started" in find(chrome, ".frame:not([hidden]) .loss").text
        assert "chat.started" in find(chrome, ".turn[aria-current]").text
        failed = caption(chrome)

        picture, dot = find(chrome, ".frame:not([hidden]) img"), find(chrome, ".frame:not([hidden]) .dot").rect
        scale = picture.rect["width"] / eventually(lambda: picture.get_property("naturalWidth"))
        drawn = [
            (dot[axis] + dot[extent] / 2 - picture.rect[axis]) / scale
            for axis, extent in (("x", "width"), ("y", "height"))
        ]
        clicked = re.findall(r"\d+", find(chrome, ".turn[aria-current] .move .words").text)
        assert drawn == pytest.approx(list(map(int, clicked)), abs=3)

        keys = (Keys.HOME, Keys.LEFT, Keys.RIGHT, Keys.END, Keys.RIGHT)
        assert [press(chrome, key) for key in keys] == ["Step 1", "Step 1", "Step 2", "End", "End"]
        find(chrome, ".findings .lost a").click()
        assert caption(chrome) == failed

        find(chrome, "[name=verdict][value=wrong]").click()
        find(chrome, "[name=score]").send_keys("0.75")
        find(chrome, "[name=note]").send_keys("ump", Keys.HOME, "J")
        assert caption(chrome) == failed
        find(chrome, "form.review button").click()
        find(chrome, ".messagelist")
        assert "operator marked the grade wrong, should be 0.75.\nJump" in find(chrome, ".history").text
        assert find(chrome, ".score").text == "Score 0.50"


@pytest.mark.sweep
def test_a_running_episode_is_found_and_watched_live(server_environment, start, chrome):
    episode = start(agent="watched-agent", screen="headless")
    with running(server_environment, "serve", "--port", "0") as link:
        chrome.get(link)
        chrome.find_element(By.LINK_TEXT, "Episodes").click()
        Select(find(chrome, "[name=agent]")).select_by_visible_text("watched-agent")
        chrome.find_element(By.LINK_TEXT, "Clear")
        find(chrome, "#result_list tbody a").click()
        assert eventually(lambda: caption(chrome)) == "Now"

        episode.step(wait(10), notes={"reasoning": "<b>Waiting</b>", "input_tokens": 1200, "output_tokens": 7})
        text = find(chrome, "[data-anchor=step-1]").text
        assert all(words in text for words in ("<b>Waiting</b>", "1,200 tokens in, 7 out", "interruption.shown"))
        assert caption(chrome) == "Now"

        assert press(chrome, Keys.LEFT) == "Step 1"
        episode.step(wait(1), notes={"invalid": "<i>No action</i>"})
        episode.step([at(episode, "Close chat"), {"type": "finish"}])
        assert find(chrome, ".score").text == "Score 0.00"
        assert all(words in find(chrome, "[data-anchor=step-2]").text for words in ("Invalid turn", "<i>No action</i>"))
        assert caption(chrome) == "Step 1"


@pytest.mark.sweep
def test_the_gallery_leads_to_a_task_whose_reference_can_be_watched(server_environment, chrome):
    with running(server_environment, "serve", "--port", "0") as link:
        chrome.get(link)
        find(chrome, "a[href$='/popups-11/']").click()
        eventually(lambda: find(chrome, ".task img").get_property("naturalWidth"))
        chrome.find_element(By.XPATH, "//button[.='Watch the reference']").click()
        eventually(lambda: chrome.find_elements(By.CSS_SELECTOR, ".score"), seconds=120)
        assert find(chrome, ".score").text == "Score 1.00"
        assert caption(chrome) == "End"
