"""Each person has their own Play, and whatever the panel refuses, it says why."""

import pytest
from django.contrib.sessions.models import Session

from episodes.models import Episode
from pesterbox_server.review.login import login_link
from tests.review.browsing import fill_in_login, find, follow, next_page, texts
from tests.review.records import begin, finish, page_of

TASK = "/admin/tasks/popups-11/"
POST = """
    const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1] };
    const body = new URLSearchParams(arguments[2]);
    const send = () => fetch(arguments[0], { method: "POST", headers, body }).then((reply) => reply.status);
    return Promise.all(Array.from({ length: arguments[1] }, send));
"""


def post(chrome, address, times=1, **fields):
    return chrome.execute_script(POST, address, times, fields)


def play(panel):
    panel.open("/")
    with next_page(panel.chrome):
        find(panel.chrome, "[aria-label='Play popups-11']").click()
    return panel.chrome.current_url


def open_copy(panel):
    panel.open("/")
    with next_page(panel.chrome):
        find(panel.chrome, "[name=site][value=utility]").click()
    return panel.chrome.current_url


def heading(chrome):
    """Returns the title of a page of the panel, which a bare page of Django's is not."""
    return texts(chrome, "body:has(.masthead) h1")


@pytest.mark.parametrize("start", [play, open_copy])
def test_only_its_player_enters_or_ends_a_play_or_a_copy(panel, chrome, start):
    panel.add_user("bea"), panel.add_user("cal", "view_episode")
    panel.log_in("bea")
    address = start(panel)
    for other in ("cal", "ada"):
        panel.log_in(other)
        assert post(chrome, address) == [403]
        chrome.get(address)
        assert "This belongs to bea" in find(chrome, "#content").text
        assert "/_/enter/" not in chrome.page_source
    assert Episode.objects.get().is_running
    panel.log_in("bea")
    assert post(chrome, address) == [200]
    assert not Episode.objects.filter(status="running").exists()


def test_staff_cannot_finish_an_agents_episode(panel, chrome):
    panel.add_user("bea")
    panel.log_in("bea")
    assert post(chrome, f"/play/{begin(screen='own').id}/") == [403]


def test_a_spent_link_leads_on_whoever_is_logged_in(panel, chrome):
    earlier, later = login_link(TASK), login_link("/")
    for link, page in ((later, "/"), (later, "/"), (earlier, TASK)):
        panel.open(link)
        assert chrome.current_url == panel.url + page


def test_a_spent_link_tells_anyone_else_how_to_get_in(panel, chrome):
    panel.open(link := login_link(TASK))
    chrome.delete_all_cookies()
    panel.open(link)
    assert heading(chrome) == ["This login link no longer works"]
    follow(chrome, "Log in with a password")
    fill_in_login(chrome, "ada")
    assert chrome.current_url == panel.url + TASK


def test_a_second_link_leaves_the_first_tabs_form_working(panel, chrome):
    panel.open(login_link("/"))
    play(panel)
    chrome.execute_script("return fetch(arguments[0]).then(() => {})", login_link("/"))
    follow(chrome, "Finish")
    assert "Your grade" in texts(chrome, "h2")


def test_a_form_from_before_a_login_says_what_to_do(panel, chrome):
    play(panel)
    chrome.execute_script("return fetch(arguments[0]).then(() => {})", login_link("/"))
    follow(chrome, "Finish")
    assert heading(chrome) == ["That page was out of date"]


def test_staff_who_may_only_play_get_the_tasks_card_and_no_dead_end(panel, chrome):
    panel.add_user("bea")
    panel.log_in("bea")
    panel.open(TASK)
    assert texts(chrome, ".task button") == ["Play it yourself"]
    assert not texts(chrome, ".tiles, #losses")
    follow(chrome, "Play it yourself")
    follow(chrome, "Finish")
    assert texts(chrome, "a.action") == ["All tasks"]
    assert post(chrome, "/watch/", task="popups-11") == [403]
    panel.open("/admin/")
    assert chrome.current_url == f"{panel.url}/"


def test_a_page_that_is_refused_or_missing_is_a_page_of_the_panel(panel, chrome):
    panel.open("/admin/episodes/run/0/change/")
    assert heading(chrome) == ["There is no such page"]
    panel.add_user("bea")
    panel.log_in("bea")
    panel.open("/admin/episodes/run/")
    assert heading(chrome) == ["Your account may not do that"]
    assert "Can view episode" in find(chrome, "#content").text


@pytest.mark.parametrize("label", ["Play it yourself", "Watch the reference"])
def test_a_button_after_the_session_ended_leads_through_the_login_and_back(panel, chrome, label):
    panel.open(TASK)
    Session.objects.all().delete()
    follow(chrome, label)
    notice = texts(chrome, ".messagelist")
    fill_in_login(chrome, "ada")
    assert chrome.current_url == panel.url + TASK
    assert notice == ["Your session had ended, so nothing was done. Log in, and try again."]


def test_a_review_after_the_session_ended_is_not_lost_in_silence(panel, chrome):
    panel.open(page := f"{page_of(finish(begin()))}#end")
    find(chrome, "[value=wrong]").click()
    Session.objects.all().delete()
    follow(chrome, "Save review")
    assert "nothing was done" in find(chrome, ".messagelist").text
    fill_in_login(chrome, "ada")
    assert chrome.current_url == panel.url + page


def test_a_buttons_address_leads_to_the_gallery(panel, chrome):
    for path in ("/play/", "/watch/", "/browse/"):
        panel.open(path)
        assert chrome.current_url == f"{panel.url}/"


def test_a_copy_can_be_discarded_twice(panel, chrome):
    address = open_copy(panel)
    assert post(chrome, address, times=2) == [200, 200]
    follow(chrome, "Discard it")
    assert texts(chrome, ".messagelist") == ["That copy is discarded."]
