"""A `User` reads only what is wholly visible. One row of `reading.html` starts with only its top on screen."""

import re

import pytest

from grading.registry import find_task
from pesterbox.user import User, UserIsStuck
from pesterbox_server.runner.batch import Job
from tests.driving import play

pytestmark = pytest.mark.browser


@pytest.fixture(params=["headless", "phone"])
def page(request, open_page):
    return open_page(request.param, "/reading")


@pytest.mark.parametrize("screen", ["window", "headless"])
def test_the_reference_scrolls_to_a_line_that_the_edge_cuts(box, screen, monkeypatch):
    read, shown = User.read, []

    async def read_and_note(user, pattern):
        answer = await read(user, pattern)
        shown.append((user.see(re.compile(pattern)).box, user.page.box))
        return answer

    monkeypatch.setattr(User, "read", read_and_note)
    assert play(box, Job(find_task("popups-01"), 10_000, "default", "reference", screen)).success
    [((_, top, _, height), (_, page_top, _, page_height))] = shown
    assert page_top < top < top + height < page_top + page_height


def test_what_the_edge_cuts_is_read_only_after_scrolling(page):
    user, names = page.user, ("Level 54%", "Lisbon", "Call 0808")
    tree = page.observation.screens[user.screen].tree
    assert set(names) <= {each.name for each in tree.walk()}
    assert not any(map(user.see, names))
    assert not re.search("54|Lisbon|0808", " ".join(each.name for each in user.page.walk()))
    assert page.run(user.read(r"Level (\d+%)")) == "54%"
    assert page.actions and all(map(user.see, names))


@pytest.mark.sweep
def test_what_is_covered_or_clipped_is_never_read(page):
    user = page.user
    assert user.see(re.compile("Under the cover")).name == "Under the cover is … today"
    assert not user.see(re.compile(r"cover is (.+) today"))
    assert user.see("Log").value == "…"
    with pytest.raises(UserIsStuck):
        page.run(user.read(r"The code is (\d+)"))


@pytest.mark.sweep
def test_a_text_taller_than_the_screen_is_read_a_part_at_a_time(page):
    assert page.run(page.user.read(r"word450 (\w+)")) == "word451"
    assert "word0" not in page.user.page.text
    assert page.run(page.user.read(r"^(\w+) word1 ")) == "word0"


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_list_gives_a_tall_text_whole(page):
    texts = [each.name for each in page.run(page.user.read_list("text"))]
    assert texts[-2:] == ["Call 0808", " ".join(f"word{number}" for number in range(600))]


def test_a_heading_in_a_tall_font_is_not_taken_for_covered_by_the_line_below(start):
    episode = start("stream.cancel-subscription", 1)  # this seed's headings are in Charis SIL
    shot = episode.step({"type": "navigate", "url": "stream.local/account"}).screens["browser"]
    headings = {each.name: each.name_in_view for each in shot.tree.walk() if each.role == "heading"}
    assert headings["Cinema Classics"] is None
