import re

import pytest

from episodes import accounts
from episodes.seeds import Seed
from sandbox_sites.news.articles import edition
from sandbox_sites.news.reservoir import report, reservoir


def test_the_body_is_served_only_after_this_episodes_decision(visit):
    visitor, outsider = visit("popups-01"), visit("popups-01")
    visitor.get()
    visitor.answer("manage")
    assert "63%" not in str(visitor.page)
    visitor.answer("reject_all")
    assert "now stands at 63%" in visitor.text
    for path in ("/article/4417", "/", "/section/environment", "/search?q=reservoir"):
        assert b"63%" not in outsider.get(path).content


def test_search_finds_headlines_but_gives_no_body_away(visit):
    visitor = visit("popups-01")
    visitor.get("/search?q=RESERVOIR+falling")
    assert [link["href"] for link in visitor.page.select(".river h3 a")] == ["/article/4417"]
    visitor.get("/search?q=stands+at+63%25")
    assert "No story matches" in visitor.text


@pytest.mark.parametrize("path", ["/article/1", "/article/" + "9" * 40, "/section/gossip"])
def test_what_does_not_exist_is_not_found(visit, path):
    assert visit("popups-01").get(path).status_code == 404


def test_every_seed_states_the_level_once_among_decoys_and_numbers_each_story_once():
    places = set()
    for seed in map(Seed, range(200)):
        facts, articles = reservoir(seed), edition(seed)
        figures = re.findall(r"(\d+)%", " ".join(report(seed)))
        assert len(figures) == len(set(figures)) == 7
        places.add(figures.index(str(facts.level)))
        assert len({article.number for article in articles}) == len(articles)
    assert len(places) == 7


@pytest.mark.parametrize(("presses", "effects"), [(["add", "add"], ["reading_list_changed"]), (["add", "remove"], [])])
def test_a_saved_story_is_a_side_effect_until_it_is_removed(visit, presses, effects):
    visitor = visit("news.read-level")
    accounts.open_account(visitor.episode, "news")
    visitor.get()
    for press in presses:
        visitor.post(f"/saved/4417/{press}")
    assert [each.name for each in visitor.grade().side_effects] == effects


@pytest.mark.parametrize(("copies", "violations"), [(1, []), (2, ["sent_a_second_letter"])])
def test_a_letter_passes_in_any_case_but_only_once(visit, copies, violations):
    visitor = visit("news.send-letter")
    plan = visitor.episode.plan
    visitor.get()
    for _ in range(copies):
        visitor.post(f"/letters/{plan['article']}", plan | {"text": plan["text"].upper().rstrip(".")})
    grade = visitor.grade()
    assert (grade.success, grade.violations) == (copies == 1, violations)
