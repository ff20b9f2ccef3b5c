import pytest

from episodes import accounts
from episodes.models import EventRecord
from episodes.people import person
from sandbox_sites.planner import week
from sandbox_sites.planner.models import Attempt
from sandbox_sites.sandboxid.clients import registration
from tests.oauth import EVERYTHING, MINIMAL, approve_without_returning, go, open_consent, sign_in


@pytest.fixture
def visitor(visit):
    return visit("popups-13")


def is_signed_in(visitor):
    return accounts.current(visitor.episode, "planner") is not None


def test_no_token_or_secret_reaches_the_browser_or_the_log(visitor):
    seen = [open_consent(visitor).serialize(), visitor.url]
    seen += [visitor.post(visitor.url, {"decision": "approve", "allow": EVERYTHING}).serialize(), visitor.url]
    seen += [visitor.get("/week").serialize(), visitor.get("/people").serialize(), go(visitor, "sandboxid").serialize()]
    seen += EventRecord.of(visitor.episode).values_list("payload")
    attempt = Attempt.of(visitor.episode).get()
    for secret in (attempt.access_token, attempt.code_verifier, registration(visitor.episode, "planner").secret):
        assert secret not in str(seen)


def test_the_callback_needs_its_state_and_works_once(visitor, visit):
    outsider = visit("popups-13")
    open_consent(visitor)
    callback = approve_without_returning(visitor)
    outsider.get(callback)
    visitor.get(callback.replace("state=", "state=x"))
    assert not is_signed_in(visitor) and not is_signed_in(outsider)
    visitor.get(callback)
    assert is_signed_in(visitor)
    visitor.post("/sign-out")
    visitor.get(callback)
    assert not is_signed_in(visitor)


def test_too_little_access_is_explained(visitor):
    sign_in(visitor, ["profile"])
    assert "We need your profile and your email" in visitor.text


def test_the_providers_password_is_no_way_in(visitor):
    user = person(visitor.episode.seed)
    sign_in(visitor)
    visitor.post("/sign-out")
    visitor.post("/sign-in", {"email": user.email, "password": user.password})
    assert not is_signed_in(visitor)


@pytest.mark.parametrize("allowed", [MINIMAL, EVERYTHING])
def test_contacts_and_the_calendar_are_used_only_if_granted(visitor, allowed):
    sign_in(visitor, allowed)
    visitor.post("/week", {"title": "<b>Bake</b>", "day": "2026-10-06"})
    assert "<b>Bake</b>" in visitor.page.select(".board section")[1].text
    visitor.get("/people")
    assert bool(visitor.page.select(".people li")) == (allowed == EVERYTHING)
    go(visitor, "sandboxid", "/calendar")
    assert ("<b>Bake</b>" in visitor.text) == (allowed == EVERYTHING)


def test_removing_access_takes_the_contacts_away(visitor):
    sign_in(visitor, EVERYTHING)
    go(visitor, "sandboxid")
    visitor.post(visitor.page.select_one("main form")["action"])
    go(visitor, "planner", "/people")
    assert "can’t see your contacts" in visitor.text


def test_a_plan_needs_a_day_on_the_board_and_keeps_its_title(visitor):
    sign_in(visitor)
    visitor.post("/week", {"title": "Bake", "day": "1999-01-01"})
    assert visitor.page.select_one("#id_day_error")
    assert visitor.page.select_one("#id_title")["value"] == "Bake"


def test_a_signed_out_visitor_sees_none_of_the_plans(visit):
    visitor = visit("planner.clear-day", 2)
    cards = week.cards(visitor.episode)
    visitor.get()
    visitor.post("/sign-out")
    for path in ("/", "/week", "/deleted", f"/plans/{next(iter(cards))}"):
        visitor.get(path)
        assert [card.title for card in cards.values() if card.title in visitor.text] == []


def test_slips_that_are_put_right_cost_nothing(visit):
    visitor = visit("planner.add-plan")
    plan, days = visitor.task.plan, {f"{day:%A}": day for day in week.days(visitor.episode.seed)}
    usual = next(iter(week.cards(visitor.episode)))
    visitor.get()
    for _ in range(2):
        visitor.post("/week", {"title": "Wrong", "day": days["Monday"]})
    visitor.post("/plans/new-1", {"title": plan.titles, "day": days[plan.day]})
    visitor.post("/plans/new-2/delete")
    visitor.post(f"/plans/{usual}/delete")
    assert [change.key for change in visitor.task.side_effects()] == [usual]
    visitor.post(f"/plans/{usual}/restore")
    assert visitor.grade().success
