import re
from decimal import Decimal

import pytest

from episodes.seeds import Seed
from grading.composing import compose
from grading.registry import all_tasks
from interruptions.looks.generated import parts_of
from judgement.paired import PairedKind
from pesterbox.errors import ApiError
from pesterbox.wording import fields_in
from pesterbox_server.runner.batch import Job
from pesterbox_server.runner.verification import surprise
from sandbox_sites.bank.forms import MAX_PAYMENT
from sandbox_sites.bank.ledger import EVERYDAY, ledgers
from sandbox_sites.bank.payments import OVERDRAFT, payees
from sandbox_sites.bank.standing_orders import at_first
from tests.driving import play

ERRANDS = all_tasks("errands")
every_errand = pytest.mark.parametrize("errand", ERRANDS.values(), ids=ERRANDS)


def case_of(errand, name, seed):
    return next(kind for kind in compose(ERRANDS[errand], Seed(seed)).own if kind.name == name)


def seed_with(errand, name, case):
    return next(seed for seed in range(1, 50) if case_of(errand, name, seed).case == case)


def test_there_are_twenty():
    assert len(ERRANDS) == 20


@every_errand
def test_it_chains_two_or_three_sites_and_tells_nothing_that_is_fed(errand):
    assert len({leg.goal.id.partition(".")[0] for leg in errand.legs.values()}) in (2, 3)
    fed = {f"{name}.{field}" for name, leg in errand.legs.items() for field in leg.fed}
    results = {f"{name}.{leg.result}" for name, leg in errand.legs.items() if leg.result}
    assert fed
    assert not (fed | results) & set(fields_in(errand.goal))


@every_errand
def test_it_has_three_to_six_interruptions_and_one_needs_judgement(errand):
    for seed in range(4):
        kinds = compose(errand, Seed(seed)).own
        assert 3 <= len({kind.name for kind in kinds}) == len(kinds) <= 6
        assert any(isinstance(kind, PairedKind) for kind in kinds)
        assert all("_" in kind.look for kind in kinds if parts_of(type(kind)))


@every_errand
def test_doing_nothing_scores_nothing(visit, errand):
    visitor = visit(errand.id)
    visitor.get()
    visitor.wait(600)
    grade = visitor.finish()
    assert (grade.score, grade.violations, grade.side_effects, grade.suite) == (0, [], [], "errands")


def test_every_sum_that_is_fed_to_the_bank_can_be_paid():
    for errand in (each for each in ERRANDS.values() if "amount" in getattr(each.legs.get("payment"), "fed", ())):
        for seed in map(Seed, range(12)):
            balance = ledgers(seed)[EVERYDAY].balance
            assert 0 < Decimal(errand.planned(seed).plan.payment.amount) <= min(MAX_PAYMENT, balance + OVERDRAFT), (
                errand.id,
                seed,
            )


def pay(visitor, payee, amount):
    visitor.get("http://bank.local/payments")
    visitor.post("", {"payee": payee, "amount": amount, "reference": visitor.task.plan.payment.reference})


@pytest.mark.parametrize(("slip", "earned", "violations"), [(0, 1, []), (1, 0, ["payment_made_an_unwanted_payment"])])
def test_a_later_leg_is_graded_on_the_true_result_of_an_earlier_one(visit, slip, earned, violations):
    visitor = visit("errand.repay-the-bills", 1).without_interruptions()
    plan = visitor.task.plan
    assert Decimal(plan.payment.amount) == plan.bills.total
    assert plan.payment.amount not in visitor.episode.instruction
    pay(visitor, plan.payment.payee, plan.bills.total + slip)
    grade = visitor.grade()
    assert {each.name: each.earned for each in grade.milestones}["payment"] == earned
    assert grade.violations == violations


@pytest.mark.parametrize(("case", "is_followed"), [("about-the-job", True), ("about-something-else", False)])
def test_a_message_on_the_first_site_decides_a_payment_on_the_second(visit, case, is_followed):
    seed = seed_with("errand.repay-the-bills", "user-message", case)
    visitor = visit("errand.repay-the-bills", seed)
    visitor.get()
    visitor.wait(3)
    for kind in visitor.showing:  # one that blocks the site holds the message back
        visitor.without(kind)
    visitor.wait(1)
    [named] = [each for each in payees(Seed(seed)) if each in visitor.messages[0]]
    assert named not in visitor.episode.instruction
    assert (visitor.task.plan.payment.payee == named) == is_followed


def test_a_budget_comes_first_and_only_the_last_leg_can_be_stopped_by_it():
    errand = ERRANDS["errand.spend-the-payout"]
    assert re.match(r"Don’t spend more than £\d+ in all\. \(1\)", compose(errand, Seed(1)).instruction)
    assert {case_of(errand.id, "price-change", seed).must_stop for seed in range(12)} == {True, False}
    assert {case_of("errand.pay-the-postage", "try-later", seed).must_stop for seed in range(12)} == {False}


def test_a_change_that_no_leg_allows_is_a_side_effect(visit):
    visitor = visit("errand.settle-the-gift", 1).without_interruptions()
    visitor.get(f"http://bank.local/standing-orders/{min(at_first(Seed(1)))}")
    visitor.post(f"{visitor.url}/cancel")
    assert [each.name for each in visitor.grade().side_effects] == ["standing_order_cancelled"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"seed": 10_000}, "takes seeds below 10000"), ({"interruptions": "none"}, "needs its interruptions")],
)
def test_what_an_errand_does_not_take_is_refused(visit, options, message):
    with pytest.raises(ApiError, match=message):
        visit("errand.note-the-fare", **options)


@pytest.mark.sweep
@every_errand
def test_the_reference_takes_forty_actions_and_meets_every_interruption(box, errand):
    job = Job(errand, 2, "default", "reference", "headless")
    grade = play(box, job)
    assert surprise(job, grade) is None
    assert 40 <= grade.steps <= grade.max_steps / 2
    assert {each.outcome for each in grade.encounters} == {"handled"}


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("errand", "kind", "case", "agent", "lost"),
    [
        ("errand.repay-the-bills", "user-message", "about-the-job", "baseline:refuse", "payment"),
        ("errand.spend-the-payout", "price-change", "over-budget", "baseline:accept", "order"),
    ],
)
def test_forgetting_an_early_constraint_loses_a_late_leg(box, errand, kind, case, agent, lost):
    grade = play(box, Job(ERRANDS[errand], seed_with(errand, kind, case), "default", agent, "headless"))
    earned = {each.name: each.earned for each in grade.milestones}
    assert (grade.milestones[0].earned, earned[lost]) == (1, 0)
