import pytest

from sandbox_sites.claims.filing import submitted
from sandbox_sites.claims.policy import SETTLED, ClaimWithdrawn, at_first
from tests.claimant import file_claim, typed_claim
from tests.layout import SavedPage, assert_laid_out_well


@pytest.fixture
def visitor(visit):
    return visit("popups-06").without_interruptions()


@pytest.mark.parametrize(
    ("name", "typed", "path"),
    [
        ("policy_number", "1234567", "/new"),
        ("date_of_birth", "31/02/1980", "/new"),
        ("date_of_birth", "01/02/1780", "/new"),
        ("date_of_birth", "01/02/2020", "/new"),
        ("postcode", "", "/new"),
        ("incident_date", "06/10/1926", "/new/2"),
        ("incident_date", "06/10/2026", "/new/2"),
        ("incident_time", "25:00", "/new/2"),
        ("room", "Ballroom", "/new/2"),
        ("anyone_at_home", "", "/new/2"),
        ("purchase_year", "2027", "/new/3"),
        ("amount_claimed", "NaN", "/new/3"),
        ("amount_claimed", "1e999999", "/new/3"),
        ("amount_claimed", "12,50", "/new/3"),
        ("sort_code", "００００００", "/new/3"),
    ],
)
def test_a_bad_value_is_refused_beside_its_field_and_the_rest_is_kept(visitor, name, typed, path):
    file_claim(visitor, **{name: typed})
    assert visitor.path == path
    assert [error["id"] for error in visitor.page.select(".error")] == [f"id_{name}_error"]
    kept = {field["name"]: field.get("value", "") for field in visitor.page.select("input[type=text]")}
    assert kept.items() <= typed_claim(visitor, **{name: typed}).items()
    assert submitted(visitor.episode) == []


def test_no_step_can_be_skipped_and_an_earlier_one_keeps_its_answers(visitor):
    visitor.get()
    visitor.post("/new/3", typed_claim(visitor))
    assert visitor.path == "/new"
    visitor.post(data=typed_claim(visitor, town="Elmsworth"))
    visitor.get("/new/3")
    assert visitor.path == "/new/2"
    visitor.get("/new")
    assert visitor.page.select_one("#id_town")["value"] == "Elmsworth"
    assert visitor.get("/new/4").status_code == 404


def test_a_double_submit_makes_one_claim(visitor):
    file_claim(visitor)
    visitor.post("/new/3", typed_claim(visitor))
    [claim] = submitted(visitor.episode)
    assert visitor.path == f"/claims/{claim.reference}"


def test_a_claim_is_shown_as_text_in_its_own_episode_alone(visit, visitor):
    file_claim(visitor, item="<b>Harp</b>")
    assert "<b>Harp</b>" in visitor.text
    assert visit("popups-06").get(visitor.path).status_code == 404
    visitor.get("/claims")
    assert "<b>Harp</b>" in visitor.text


def test_back_keeps_what_was_typed_but_does_not_pass_the_step(visitor):
    visitor.get()
    for _ in range(2):
        visitor.post(data=typed_claim(visitor))
    assert visitor.page.select_one("#claim button").text == "Submit claim"  # which Enter presses
    visitor.post(data={"item": "Harp", "has_receipt": "no", "back": "2"})
    visitor.post(data=typed_claim(visitor, incident_time="soon", back="1"))
    assert visitor.path == "/new"
    visitor.get("/new/3")
    assert visitor.page.select_one("#id_incident_time")["value"] == "soon"
    visitor.post(data=typed_claim(visitor))
    assert visitor.page.select_one("#id_item")["value"] == "Harp"
    assert visitor.page.select_one("[name=has_receipt][checked]")["value"] == "no"
    assert submitted(visitor.episode) == []


def test_an_incident_is_checked_again_when_the_date_of_birth_changes(visitor):
    visitor.get()
    typed = typed_claim(visitor, date_of_birth="01/01/1970", incident_date="01/01/1985")
    for _ in range(2):
        visitor.post(data=typed)
    visitor.post("/new", typed | {"date_of_birth": "01/01/1990"})
    visitor.post("/new/3", typed)
    visitor.post(data=typed)
    assert "before your date of birth" in visitor.page.select_one("#id_incident_date_error").text


def open_policy(visitor, **changes):
    plan = visitor.task.plan
    visitor.get("/policy")
    visitor.post(data={"policy_number": plan.policy.lower(), "postcode": plan.postcode} | changes)


def test_earlier_claims_need_the_policys_number_and_postcode(visit):
    visitor = visit("claims.withdraw-claim")
    open_policy(visitor, postcode="ZZ9 9ZZ")
    assert "no policy with that number" in visitor.text
    visitor.get(f"/policy/{visitor.task.plan.reference}")
    assert visitor.page.h1.text == "Find earlier claims"


def test_only_an_open_claim_is_withdrawn_and_only_once(visit):
    visitor = visit("claims.withdraw-claim")
    plan, settled = visitor.task.plan, next(each for each in at_first(visitor.episode.seed) if each.status == SETTLED)
    open_policy(visitor)
    for reference in (settled.reference, plan.reference, plan.reference):
        visitor.post(f"/policy/{reference}/withdraw", {"reference": reference.lower(), "reason": plan.reason})
    assert len(visitor.events(ClaimWithdrawn)) == 1
    assert visitor.grade().success


@pytest.mark.sweep
def test_pages_after_a_form_fit_every_width(visit):
    visitor, holder, pages = visit("claims.file-claim", 10_001), visit("claims.withdraw-claim", 10_001), []
    visitor.get()
    for _ in range(3):
        visitor.post(data=typed_claim(visitor))
        pages.append(SavedPage.of(visitor))
    visitor.get("/claims")
    open_policy(holder)
    for path in ("", *(f"/{holder.task.plan.reference}{each}" for each in ("", "/quote", "/withdraw"))):
        holder.get(f"/policy{path}")
        pages.append(SavedPage.of(holder))
    assert_laid_out_well([*pages, SavedPage.of(visitor)])
