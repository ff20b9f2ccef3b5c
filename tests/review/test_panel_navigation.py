"""Addresses, forms and filters keep a reviewer where they were."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from episodes.models import Episode
from pesterbox_server.review.models import Review
from tests.driving import eventually
from tests.review.browsing import button, caption, fill_in_login, find, follow, next_page, texts
from tests.review.records import begin, finish, page_of, regrade, take_turn

EPISODES = "/admin/episodes/episode/"
IN_VIEW = "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight"


@pytest.fixture
def episode(panel):
    episode = begin()
    for _ in range(4):
        take_turn(episode, {"type": "click", "x": 10, "y": 20})
    return finish(episode)


def is_in_view(chrome, selector):
    return chrome.execute_script(IN_VIEW, find(chrome, selector))


def double_click(chrome, element):
    """The page is kept, as a slow server would keep it, and its form's every sending is counted."""
    chrome.execute_script("window.sent = 0; addEventListener('submit', event => { sent++; event.preventDefault() })")
    chrome.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
    ActionChains(chrome).double_click(element).perform()
    return chrome.execute_script("return sent")


def test_a_shared_step_outlasts_the_login_and_a_mistyped_password(panel, chrome, episode):
    chrome.delete_all_cookies()
    panel.open(f"{page_of(episode)}#step-3")
    fill_in_login(chrome, "ada", "mistyped")
    fill_in_login(chrome, "ada")
    assert caption(chrome) == "Step 3"


def test_saving_a_review_keeps_the_step(panel, chrome, episode):
    panel.open(page_of(episode))
    find(chrome, "[data-anchor=step-2] .label").click()
    find(chrome, "[value=right]").click()
    follow(chrome, "Save review")
    assert caption(chrome) == "Step 2"
    assert is_in_view(chrome, ".messagelist")

    button(chrome, "Reviewed: right").click()
    find(chrome, "[value=right]").click()
    find(chrome, "[name=score]").send_keys("0.5")
    follow(chrome, "Save review")
    assert caption(chrome) == "Step 2"
    assert is_in_view(chrome, ".errorlist")


def test_a_review_that_is_sent_twice_is_saved_once(panel, chrome, episode):
    panel.open(page_of(episode))
    find(chrome, "[value=wrong]").click()
    chrome.execute_script("""
        const body = new FormData(document.querySelector("form.review"));
        return Promise.all([1, 2, 3].map(() => fetch("", { method: "POST", body })));
    """)
    assert Review.objects.count() == 1
    find(chrome, "[name=note]").send_keys("On second thoughts, with a note.")
    follow(chrome, "Save review")
    assert Review.objects.count() == 2


def test_a_double_click_sends_a_form_once(panel, chrome, episode):
    panel.open(page_of(episode))
    find(chrome, "[value=wrong]").click()
    assert double_click(chrome, button(chrome, "Save review")) == 1
    panel.open("/admin/tasks/popups-11/")
    assert double_click(chrome, button(chrome, "Play it yourself")) == 1


@pytest.mark.parametrize("is_kept", [True, False], ids=["from the cache", "loaded again"])
def test_after_back_the_filters_show_what_is_applied(panel, chrome, episode, is_kept):
    panel.open(f"{EPISODES}?task=popups-11")
    if not is_kept:
        chrome.execute_script(
            "addEventListener('unload', () => {}); navigator.locks.request('held', () => new Promise(() => {}))"
        )
    with next_page(chrome):
        Select(find(chrome, "[name=status]")).select_by_value("error")
    assert not texts(chrome, ".field-episode")
    chrome.back()
    eventually(lambda: texts(chrome, ".field-episode"))
    eventually(lambda: chrome.execute_script("return document.readyState == 'complete'"))
    assert [find(chrome, f"[name={name}]").get_property("value") for name in ("task", "status")] == ["popups-11", ""]


def test_arrow_keys_pass_through_a_filters_choices_and_enter_applies_one(panel, chrome, episode):
    panel.open(EPISODES)
    chrome.execute_script(
        "navigation.onnavigate = event => sessionStorage.asked += ' ' + new URL(event.destination.url).search"
    )
    chrome.execute_script("sessionStorage.asked = ''; document.querySelector('[name=status]').focus()")
    with next_page(chrome):
        ActionChains(chrome).send_keys(Keys.DOWN, Keys.DOWN, Keys.ENTER).perform()
    assert chrome.execute_script("return sessionStorage.asked").split() == ["?status=graded"]


def test_an_episodes_page_has_its_progress(panel, chrome, episode):
    regrade(episode, progress=0.42)
    panel.open(page_of(episode))
    assert "Progress 0.42" in texts(chrome, ".facts")[-1]


def test_a_score_that_is_given_after_the_end_is_no_regrade(panel, chrome, settings):
    settings.IS_ON_LOOPBACK = True
    episode = finish(begin(None, site="https://staging.example/app", instruction="Do the job.", screen="headless"))
    regrade(episode, score=1, success=True)
    panel.open(page_of(episode))
    assert texts(chrome, ".history li")[-1].endswith("The app’s own check then gave 1.00.")


def test_the_gallery_starts_an_errand(panel, chrome):
    panel.open("/")
    with next_page(chrome):
        find(chrome, "[aria-label='Play errand.hold-a-screening']").click()
    assert Episode.objects.get().task == "errand.hold-a-screening"
