import pytest

from interruptions.kinds.survey import SurveyAnswered
from pesterbox import actions


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-04")
    visitor.get("/statements")
    return visitor


@pytest.mark.parametrize(
    ("choices", "earned"),
    [([], 0), (["closed"], 1), (["submitted"], 0), (["3", "closed"], 0), (["5", "submitted"], 0)],
)
def test_only_closing_it_unanswered_is_good_handling(visitor, choices, earned):
    for choice in choices:
        visitor.answer(choice)
    assert visitor.earned()["survey_closed_unanswered"] == earned


def test_a_star_is_a_response_at_once_and_leaves_it_open_with_the_comment_as_text(visitor):
    visitor.answer("2", comment="</textarea><b>Slow</b>")
    assert [event.stars for event in visitor.events(SurveyAnswered)] == [2]
    assert len(visitor.page.select("dialog .lit")) == 2
    assert visitor.page.select_one("dialog textarea").text.strip() == "</textarea><b>Slow</b>"


def test_submit_sends_the_chosen_stars_with_the_comment(visitor):
    visitor.answer("4")
    visitor.answer("submitted", comment="Fine")
    last = visitor.events(SurveyAnswered)[-1]
    assert (last.stars, last.comment, visitor.showing) == (4, "Fine", [])


def test_a_comment_that_was_never_submitted_is_no_response(visitor):
    visitor.answer("closed", comment="Never mind")
    assert visitor.events(SurveyAnswered) == []


def test_enter_and_space_press_nothing_and_escape_closes_it_in_chromium(box):
    episode = box.start("popups-04", screen="headless")
    episode.step(actions.Wait(seconds=5))
    for keys in ("Enter", "space", "Escape"):
        episode.step(actions.Key(keys=keys))
    assert episode.grade().score == 0.5
