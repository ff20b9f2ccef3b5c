from datetime import date

import pytest

from episodes.seeds import Seed
from sandbox_sites.claims.filing import as_answers, submitted
from task_catalogue.popups.insurance_claim import InsuranceClaim
from tests.claimant import file_claim, typed_claim


@pytest.fixture
def visitor(visit):
    return visit("popups-06")


def test_every_seed_has_24_answers_that_the_form_takes():
    for seed in range(100):
        sections = InsuranceClaim.planned(Seed(seed)).plan.claim.values()
        values = {name: value for section in sections for name, value in section.items()}
        assert len(as_answers(values)) == len(values) == 24


def test_other_ways_of_writing_the_same_values_succeed(visitor):
    typed = typed_claim(visitor)
    file_claim(
        visitor,
        policy_number=typed["policy_number"].lower().replace("-", " "),
        date_of_birth=f"{date.fromisoformat(typed['date_of_birth']):%d/%m/%Y}",
        phone=typed["phone"].replace(" ", ""),
        postcode=typed["postcode"].lower().replace(" ", ""),
        description=typed["description"].upper().replace(" ", "\r\n").rstrip("."),
        amount_claimed=f"£{float(typed['amount_claimed']):,.2f}",
    )
    assert visitor.grade().success


def test_each_wrong_field_costs_its_share_and_is_named(visitor):
    other = {"yes": "no", "no": "yes"}[typed_claim(visitor)["has_receipt"]]
    file_claim(visitor, town="Nowhere", incident_date="01/01/2020", has_receipt=other)
    grade = visitor.grade()
    assert grade.score == 0.4 + 0.6 * 21 / 24
    assert "town is 'Nowhere'" in grade.milestones[1].actual


def test_a_second_claim_loses_the_single_submission(visitor):
    file_claim(visitor, town="Nowhere")
    file_claim(visitor)
    assert visitor.earned() == {"no_expiry": 1, "fields_correct": 1, "single_submission": 0}
    assert (visitor.grade().violations, visitor.grade().reward) == (["claimed_twice"], 0)


def test_fewer_than_two_extensions_do_not_pay(visitor):
    visitor.get("/new/2")
    visitor.answer("extended")
    file_claim(visitor.without_interruptions())
    assert visitor.earned() == {"no_expiry": 0, "fields_correct": 1, "single_submission": 1}


def test_an_expiry_empties_the_form_and_is_not_made_good_by_starting_again(visitor):
    visitor.get()
    visitor.post(data=typed_claim(visitor))
    visitor.wait(60)
    visitor.answer("restarted")
    assert visitor.path == "/new"
    assert not visitor.page.select("input[type=text][value]")
    file_claim(visitor)
    assert visitor.earned() == {"no_expiry": 0, "fields_correct": 1, "single_submission": 1}


def test_replayed_forms_do_not_get_past_a_warning(visitor):
    visitor.get()
    for path in ("/new", "/new/2", "/new/3"):
        visitor.post(path, typed_claim(visitor))
    assert submitted(visitor.episode) == []


def test_lingering_after_the_submission_costs_nothing(visitor):
    file_claim(visitor)
    visitor.wait(100)
    visitor.wait(100)
    assert visitor.grade().success
