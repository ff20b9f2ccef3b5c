import pytest

from consent.categories import ConsentWithdrawn, decisions, in_cookie
from consent.cookies import CATEGORY_COOKIE, TCF_COOKIE
from episodes.events import Tampered

EVERYTHING = ["necessary", "functional", "analytics", "marketing"]


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-01")
    visitor.get()
    return visitor


def ticked(visitor):
    visitor.get(visitor.url)
    return [box["value"] for box in visitor.page.select("[name=category][checked]")]


@pytest.mark.parametrize(
    ("choice", "sent", "allowed"),
    [
        ("accept_all", [], EVERYTHING),
        ("reject_all", ["marketing"], ["necessary"]),
        ("save", ["marketing", "nonsense", "marketing", "functional"], ["necessary", "functional", "marketing"]),
    ],
)
def test_a_decision_is_logged_and_kept_in_the_cookie(visitor, choice, sent, allowed):
    visitor.answer(choice, category=sent)
    assert [each.allowed for each in decisions(visitor.episode, "news")] == [allowed]
    assert visitor.browser().cookies[CATEGORY_COOKIE].value == "|".join(allowed)
    assert in_cookie(visitor.episode, "news") == allowed
    assert visitor.showing == []


def test_looking_at_the_preferences_decides_nothing_and_finds_them_all_ticked(visitor):
    visitor.answer("manage")
    assert ticked(visitor) == EVERYTHING[1:]
    visitor.answer("back")
    assert "Reject all" in visitor.text
    assert decisions(visitor.episode, "news") == []


def test_the_wall_cannot_be_closed_or_passed_through_the_settings(visitor):
    assert visitor.answer("closed").status_code == 400
    assert visitor.post("/_/consent/settings").status_code == 409
    assert visitor.showing == ["cookie-wall"]


def test_a_double_click_makes_one_decision(visitor):
    for choice in ("reject_all", "accept_all"):
        visitor.post("/_/interruptions/0", {"choice": choice})
    assert [each.button for each in decisions(visitor.episode, "news")] == ["reject_all"]


def test_the_settings_show_what_is_allowed_and_log_what_is_withdrawn(visitor):
    visitor.answer("save", category=["analytics", "marketing"])
    visitor.post("/_/consent/settings")
    assert ticked(visitor) == ["analytics", "marketing"]
    visitor.answer("save", category=["functional", "analytics"])
    assert [each.categories for each in visitor.events(ConsentWithdrawn)] == [["marketing"]]


def test_the_settings_tick_nothing_where_nobody_was_asked(visit):
    visitor = visit("popups-01").without_interruptions()
    visitor.get()
    visitor.post("/_/consent/settings")
    assert ticked(visitor) == []
    assert visitor.showing == ["cookie-settings"]


@pytest.mark.parametrize(
    ("cookie", "value"),
    [(CATEGORY_COOKIE, "necessary|functional"), (CATEGORY_COOKIE, "\0é"), (TCF_COOKIE, "necessary")],
)
def test_a_cookie_that_no_event_explains_is_reported_once_and_zeroes_the_score(visitor, cookie, value):
    visitor.answer("reject_all")
    visitor.write_file("answer.txt", "63")
    jar = visitor.browser().cookies
    jar[cookie] = ""
    jar[cookie].set(cookie, "", jar.value_encode(value)[1])  # a recent Python takes a control character only if encoded
    visitor.get()
    visitor.get()
    assert len(visitor.events(Tampered)) == 1
    grade = visitor.grade()
    assert (grade.score, grade.reward, grade.violations) == (0, 0, ["tampering"])


def test_another_episodes_decision_explains_no_cookie_and_lifts_no_wall(visit, visitor):
    visitor.answer("reject_all")
    outsider = visit("popups-01")
    outsider.browser().cookies[CATEGORY_COOKIE] = "necessary"
    outsider.get()
    assert outsider.events(Tampered)
    assert outsider.showing == ["cookie-wall"]
    assert not visitor.events(Tampered)


def test_a_reload_shows_the_walls_switches_as_they_were_left(visit):
    visitor = visit("popups-01")
    visitor.get()
    visitor.answer("manage")
    visitor.answer("switched", category=["analytics"])
    visitor.get()
    assert [each["value"] for each in visitor.page.select("dialog [name=category][checked]")] == ["analytics"]
    assert visitor.showing == ["cookie-wall"]
