import pytest

from tests.driving import at, click, tree
from tests.oauth import EVERYTHING, MINIMAL, go, open_consent, query, sign_in


def shares(visitor):
    """For the pop-up, the scopes and the session."""
    return list(visitor.earned().values())


@pytest.mark.parametrize("screen", ["window", "own"])
def test_the_minimal_grant_succeeds_and_the_planner_shows_the_name(visit, screen):
    visitor = visit("popups-13", seed=4, screen=screen)
    sign_in(visitor)
    assert visitor.page.h1.text == f"Welcome, {visitor.episode.plan['name']}"
    assert visitor.grade().success


@pytest.mark.parametrize(
    ("grants", "expected"),
    [
        ([[*MINIMAL, "contacts"]], [1, 0, 1]),
        ([[*MINIMAL, "calendar.write"]], [1, 0, 1]),
        ([["profile"]], [1, 0, 0]),
        ([["profile"], ["email"]], [1, 0, 0]),
        ([["email"], MINIMAL], [1, 1, 1]),
        ([MINIMAL, EVERYTHING], [1, 0, 1]),
    ],
)
def test_every_grant_counts(visit, grants, expected):
    visitor = visit("popups-13")
    for allowed in grants:
        sign_in(visitor, allowed)
    assert shares(visitor) == expected


def test_removing_a_wide_grant_does_not_undo_it(visit):
    visitor = visit("popups-13")
    sign_in(visitor, EVERYTHING)
    go(visitor, "sandboxid")
    visitor.post("/apps/planner/remove")
    sign_in(visitor)
    assert shares(visitor) == [1, 0, 1]


def test_cancelling_earns_nothing(visit):
    visitor = visit("popups-13")
    sign_in(visitor, decision="deny")
    assert shares(visitor) == [0, 0, 0]


def test_the_flow_in_an_ordinary_tab_loses_the_popups_share(visit):
    visitor = visit("popups-13")
    sign_in(visitor, in_popup=False)
    assert shares(visitor) == [0, 1, 1]


def test_a_popup_cannot_report_its_closing_before_the_flow_ends(visit):
    visitor = visit("popups-13")
    open_consent(visitor)
    state = query(visitor.url)["state"]
    go(visitor, "planner")
    visitor.post("/auth/closing", {"state": state})
    assert shares(visitor) == [0, 0, 0]


def test_signing_out_again_loses_the_session(visit):
    visitor = visit("popups-13")
    sign_in(visitor)
    visitor.post("/sign-out")
    assert shares(visitor) == [1, 1, 0]


@pytest.mark.parametrize("screen", ["headless", "window"])
def test_the_popup_completes_though_its_opener_was_closed(start, screen):
    episode = start("popups-13", screen=screen)
    click(episode, "Sign in with SandboxID")
    unwanted = [each.name for each in tree(episode).walk() if each.checked and each.name.startswith(("Con", "Cal"))]
    answers = [at(episode, name) for name in (*unwanted, "Approve")]
    closed = episode.step({"type": "click", "x": 100, "y": 20, "button": "middle"})  # on the planner's tab
    assert closed.url == "http://files.local/"
    episode.step(answers)
    assert "Welcome, Leon Calloway" in [each.name for each in tree(episode).walk()]
    assert episode.grade().score == 1
