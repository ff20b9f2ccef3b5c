"""What is particular to the browser on the `headless` screen. test_input.py and test_prompts.py cover both screens."""

from functools import partial

import pytest

from pesterbox.user import UserIsStuck
from pesterbox_server.screens.web.field import Field
from pesterbox_server.screens.web.window import MAX_PANES
from tests.browsers import OTHER_BROWSERS_IN_SWEEPS, played_on
from tests.driving import click, key, navigate, payloads, see, tree, typing

pytestmark = pytest.mark.browser

ADDRESS_BAR, BACK, SECOND_TAB = ({"type": "click", "x": x, "y": y} for x, y in ((600, 63), (22, 63), (380, 20)))


@pytest.fixture(params=["headless", *OTHER_BROWSERS_IN_SWEEPS])
def screen(request):
    return request.param


@pytest.fixture
def start(start, screen):
    return partial(start, **played_on(screen), max_steps=100)


@pytest.fixture
def browser(open_page, screen):
    return open_page(screen, "/controls")


def test_a_field_is_edited_as_anywhere():
    field = Field.selecting("old").written("shop.local/x").pressed(set(), "Backspace").pressed(set(), "Home")
    field = field.pressed({"Shift"}, "ArrowRight").written("S\n").pressed(set(), "Delete")
    assert (field.text, field.caret) == ("S op.local/", 2)


def test_the_toolbar_takes_clicks_and_text_is_copied_between_sites_but_not_episodes(start):
    episode, other = start("popups-13"), start("popups-13")
    assert episode.step([ADDRESS_BAR, typing("news.local/x"), key("Backspace"), key("Enter")]).url.endswith(
        "news.local/"
    )
    assert episode.step(BACK).url == "http://planner.local/"
    episode.step([key("ctrl+a"), key("ctrl+c")])
    for each in (episode, other):
        each.step([SECOND_TAB, navigate("files.local/pasted.txt")])
        click(each, "Contents")
        each.step(key("ctrl+v"))
    assert "A week that" in see(episode, "Contents").value
    assert see(other, "Contents").value == ""


def test_no_typed_address_leaves_the_sandbox_and_no_chord_opens_anything(start):
    episode = start("popups-13")
    outside = ["javascript:document.write(42)", "data:text/html,42", f"file://{__file__}", "chrome://version"]
    for address in (*outside, "view-source:http://planner.local/", "phone.local", "news.phone.local"):
        episode.step([key("ctrl+l"), typing(f"{address}\n")])
        assert [child.name for child in tree(episode).children] == ["This page is blocked"]
        assert click(episode, "OK").url == "http://planner.local/"
    before = episode.observation.screens
    assert episode.step([key(each) for each in ("F12", "ctrl+shift+i", "ctrl+o", "ctrl+s", "ctrl+p")]).screens == before


def test_closing_a_tab_with_unsaved_work_asks_over_an_up_to_date_picture(start):
    episode = start("popups-15")
    for name in ("Onboarding", "Edit section: Week 1", "Page text"):
        click(episode, name)
    left, top, width, height = see(episode, "Page text").box
    editor = lambda: episode.observation.screens["browser"].to_pillow().crop((left, top, left + width, top + height))  # noqa: E731
    untouched = editor()
    episode.step([typing("unsaved"), key("ctrl+w")])
    assert editor() != untouched
    assert "edit" in episode.step(key("Escape")).url
    episode.step(key("ctrl+w"))
    assert click(episode, "Leave").url == "http://files.local/"


def test_choosing_what_a_list_lacks_is_an_error(browser):
    with pytest.raises(UserIsStuck, match="'Fruit' would not take 'Damson'"):
        browser.run(browser.user.choose("Fruit", "Damson"))


def test_a_list_and_a_calendar_take_clicks(browser):
    user = browser.user
    browser.run(user.click("Fruit"))
    left, top, _, height = user.see("Fruit").box
    browser.do("click", x=left + 20, y=top + height + 60)
    assert user.see("Fruit").value == "Cherry"
    browser.run(user.choose("Fruit", "Blood orange"))
    left, top, width, height = user.see("Day").box
    browser.do("click", x=left + width - 10, y=top + height // 2)
    for name in ("Next month", "21 November 2026", "19 November 2026"):
        browser.run(user.click(name))
    assert (user.see("Day").value, user.see("Next month")) == ("2026-11-19", None)


def test_a_pages_question_is_answered_and_text_is_found(browser):
    user = browser.user
    for answer, title in (("OK", "true"), ("Cancel", "false")):
        browser.run(user.click("Ask"))
        browser.run(user.click(answer))
        assert user.page.name == title
    browser.do("key", keys="ctrl+f")
    browser.do("type", text="needle")
    assert user.see("Needle")


def test_tabs_are_limited_so_that_no_agent_can_use_up_the_memory(browser):
    browser.run(browser.user.click("Flood"))
    browser.do("key", keys="ctrl+t")
    assert len(browser.screen._window.panes) == MAX_PANES
    assert len(browser.screen._tabs.all) == MAX_PANES - 1  # the workspace's has not been opened


def test_reloading_a_forms_reply_asks_before_it_sends_the_form_again(start):
    def posts():
        return sum(each["method"] == "POST" for each in payloads(episode, "page.requested"))

    episode = start("gateway-timeout.utility.submit-reading", variant="was-lost")
    click(episode, "Submit")
    episode.step(key("F5"))  # a refused form's page makes the browser forget that it was sent
    assert (posts(), see(episode, "Continue")) == (1, None)
    click(episode, "Meter reading")
    episode.step(typing("99999\n"))  # the reply is a 504 page
    for answer, sent in (("Cancel", 2), ("Continue", 3)):
        episode.step(key("F5"))
        click(episode, answer)
        assert posts() == sent
    for _ in range(2):
        episode.step(key("F5"))  # this reply was a redirect
        assert (posts(), see(episode, "Continue")) == (3, None)


def test_going_back_to_where_a_form_redirected_reloads_without_asking(start):
    episode = start("utility.submit-reading")
    click(episode, "Meter reading")
    redirected_to = episode.step(typing("99999\n")).url
    episode.step([navigate("utility.local"), BACK])
    assert (episode.step(key("F5")).url, see(episode, "Continue")) == (redirected_to, None)


def test_a_page_that_takes_the_place_of_a_forms_reply_reloads_without_asking(open_page, serve_page, screen):
    html = "<form method=post action=/reading><button>Send</button></form><a href=/lists>Lists</a>"
    browser = open_page(screen, serve_page(html))
    browser.run(browser.user.click("Send"))
    browser.do("key", keys="alt+ArrowLeft")
    browser.run(browser.user.click("Lists"))
    browser.do("key", keys="F5")
    assert (browser.screen._window.focused.url, browser.user.see("Continue")) == ("http://shop.local/lists", None)
