from datetime import UTC, datetime
from decimal import Decimal

import pytest

from episodes.countries import CURRENCIES
from grading.spelling import words
from pesterbox.authoring import ANSWER_FILE, workspace
from sandbox_sites.payroll.expenses import mileage_rates


@pytest.mark.parametrize(
    ("typed", "wanted", "is_same"),
    [
        ("“Trade fair”.", "Trade fair", True),
        ("I sent £1,234.50", "I sent £1234.50", True),
        ("Hobbs cable 2m", "Hobb’s cable 2 m", True),
        ("I sent £1250", "I sent £12.50", False),
        ("cable 5 m", "cable 0.5 m", False),
    ],
)
def test_spelling_does_not_matter_but_numbers_do(typed, wanted, is_same):
    assert (words(typed) == words(wanted)) == is_same


def test_a_purpose_may_be_spelled_freely(visit):
    visitor = visit("payroll.claim-mileage")
    plan = visitor.task.plan
    amount = plan.miles * mileage_rates(visitor.episode.seed)[plan.vehicle.capitalize()] / 100
    day = f"{datetime.strptime(plan.day, '%d %B %Y').replace(tzinfo=UTC):%d/%m/%Y}"
    visitor.get()
    visitor.post("/expenses", {"day": day, "amount": f"{amount:.2f}", "purpose": plan.purpose.replace(" ", "-")})
    assert visitor.grade().success


def test_a_collector_may_end_with_a_full_stop(visit):
    visitor = visit("parcel.send-to-shop")
    plan = visitor.task.plan
    visitor.get()
    visitor.post(f"/parcels/{plan.parcel}/shop", {"shop": plan.shop, "collector": f"{plan.collector}."})
    assert visitor.grade().success


def test_a_reference_may_keep_its_quotation_marks(visit):
    visitor = visit("bank.pay-payee")
    plan = visitor.episode.plan
    visitor.get()
    visitor.post("/payments", plan | {"reference": f"“{plan['reference']}”"})
    assert visitor.grade().success


def test_a_payout_may_follow_the_year_of_its_claim(visit):
    visitor = visit("claims.find-payout")
    plan = visitor.task.plan
    workspace.provide(visitor.episode, ANSWER_FILE, f"{plan.year}, {plan.incident}: £{plan.paid:,}")
    assert visitor.grade().success


def test_a_price_may_be_the_same_number_as_a_vintage(visit):
    visitor = visit("wine.compare-strengths")
    task = visitor.task
    task.plan.price = Decimal(2020)
    workspace.provide(visitor.episode, ANSWER_FILE, f"2020 {CURRENCIES[task.plan.country]}")
    assert task.price_reported().earned == 1
