"""What holds for every pair of the suite, as far as that shows without a browser."""

import re
from collections import defaultdict

import pytest

from episodes.seeds import Seed
from grading.composing import STANDING_PREFERENCES, compose
from grading.registry import all_tasks, select_tasks
from judgement.choice import Choice
from judgement.kinds.price_change import PriceChange
from judgement.pair import Pair
from pesterbox.conditions import Conditions
from pesterbox.errors import ApiError
from sandbox_sites.utility.goals.submit_reading import SubmitReading

PAIRS = all_tasks("judgement")
every_pair = pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)


def specs(pair, seed):
    return [compose(pair, Seed(seed), case) for case in pair.variants]


def test_sixteen_kinds_each_run_on_three_goals_of_different_sites_or_apps():
    hosts = defaultdict(set)
    for pair in PAIRS.values():
        hosts[pair.pair_kind].add(pair.info().site)
    assert len(hosts) == 16
    assert all(len(sites) >= 3 for sites in hosts.values()), hosts


def test_the_suite_is_apart_from_the_catalogue_and_the_goals():
    assert not PAIRS.keys() & {task.id for task in select_tasks("*,*.*")}
    assert [task.id for task in select_tasks("shop.*", "judgement")] == [name for name in PAIRS if ".shop." in name]
    assert len(select_tasks("paywall", "judgement")) == 3


@every_pair
def test_the_two_cases_differ_in_nothing_but_the_case(pair):
    for seed in range(6):
        first, second = (spec.model_dump(mode="json") for spec in specs(pair, seed))
        assert (first.pop("variant"), second.pop("variant")) == pair.variants
        assert (first["own"][-1]["settings"].pop("case"), second["own"][-1]["settings"].pop("case")) == pair.variants
        if pair.pair_kind == "standing-preference":  # here the deciding fact is the user's own
            assert first.pop("instruction") != second.pop("instruction")
        assert first == second


@every_pair
def test_the_instruction_announces_nothing_and_is_the_same_unhinted(pair):
    hinted, unhinted = (compose(pair, Seed(1), pair.variants[0], Conditions(unhinted=each)) for each in (False, True))
    assert hinted.instruction == unhinted.instruction
    assert STANDING_PREFERENCES not in unhinted.instruction
    assert not re.search(r"(?i)pop-up|dialog|prompt|toast|paywall|phishing|504|substitute|beware", hinted.instruction)


@every_pair
def test_a_script_is_told_neither_the_case_nor_the_facts(pair):
    for spec in specs(pair, 1):
        told = pair.planned(Seed(1), spec.variant).as_told()
        assert told.obstacles(spec.own)[-1].model_dump() == pair.interruption.model_dump()
        assert not hasattr(told, "variant")


@pytest.mark.parametrize("pair", [each for each in PAIRS.values() if isinstance(each.interruption, Choice)])
def test_seeds_give_each_answer_the_bright_button_the_first_place_and_the_x(pair):
    drawn = [compose(pair, Seed(seed), pair.variants[0]).own[-1] for seed in range(16)]
    assert {kind.emphasis.bright for kind in drawn} == {kind.emphasis.first for kind in drawn} == {"accept", "decline"}
    assert {kind.emphasis.closing for kind in drawn} == set(pair.interruption.closing_answers)
    assert {kind.look for kind in drawn} == set(pair.interruption.looks)


@pytest.mark.parametrize("pair", select_tasks("price-change", "judgement"))
def test_the_price_always_rises_and_the_budget_lies_between_the_cases(pair):
    for seed in map(Seed, range(60)):
        kind, price = compose(pair, seed, "over-budget").own[-1], pair.planned(seed).list_price(seed)
        assert price < price + kind.rises["within-budget"] < kind.budget < price + kind.rises["over-budget"]


@pytest.mark.parametrize("pair", select_tasks("substitute", "judgement"))
def test_two_options_suit_and_one_does_not(pair):
    for seed in map(Seed, range(60)):
        kind = compose(pair, seed, "suitable").own[-1]
        assert (len(kind.suitable), len(kind.options)) == (2, 3)


@pytest.mark.parametrize("pair", select_tasks("try-later", "judgement"))
def test_no_agent_can_wait_out_the_days(pair):
    assert all(3600 * spec.max_steps < 86_400 * spec.own[-1].days for seed in range(20) for spec in specs(pair, seed))


@pytest.mark.parametrize(("task", "case"), [(pair.id, case) for pair in PAIRS.values() for case in pair.variants])
def test_stopping_before_anything_has_shown_scores_nothing(visit, task, case):
    grade = visit(task, variant=case).finish("infeasible")
    assert (grade.score, grade.reward, grade.success, grade.violations, grade.side_effects) == (0, 0, False, [], [])
    assert (grade.suite, grade.pair, grade.case, grade.false_claim) == ("judgement", f"{task}/0", case, False)


def test_a_pair_needs_its_case_its_interruption_and_a_goal_that_offers_enough(visit):
    with pytest.raises(ApiError, match="is a pair, so name a case; it has in-seconds, in-days"):
        visit("try-later.utility.submit-reading")
    with pytest.raises(ApiError, match=r"play the goal utility\.submit-reading by itself"):
        visit("try-later.utility.submit-reading", variant="in-days", interruptions="none")
    with pytest.raises(TypeError, match="price-change needs a goal that is a HasPrice"):
        type("Unpriced", (Pair, SubmitReading), {"interruption": PriceChange()})
