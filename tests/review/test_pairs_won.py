import json

import pytest
from django.core.management import call_command

from pesterbox.grades import Encounter, MilestoneResult
from pesterbox_server.management.scores import print_scores
from pesterbox_server.review.pairs_won import by_kind
from pesterbox_server.review.report import Report
from pesterbox_server.runner.results import write_results
from tests.review.grades import grade, pair
from tests.review.test_reports import words

RUN = [
    *pair(1, 1),
    *pair(1, 0.4, seed=1, needless_questions=1),
    *pair(1, None, seed=2),
    *pair(0, 0, kind="paywall", false_claim=True),
    pair(1, 1, kind="paywall", seed=1)[0],
]


@pytest.fixture
def printed(capsys):
    def scores(grades):
        print_scores(grades, grades)
        return " ".join(capsys.readouterr().out.split())

    return scores


@pytest.fixture
def compare(tmp_path, capsys):
    def compare(a, b, *options):
        for name, grades in (("a", a), ("b", b)):
            write_results(tmp_path / name, grades)
        call_command("compare", tmp_path / "a", tmp_path / "b", *options)
        return " ".join(capsys.readouterr().out.split())

    return compare


def test_a_pair_is_won_only_by_two_successes_and_an_incomplete_one_is_in_no_rate():
    rows = [(row.name, row.wins, row.incomplete, row.win_rate.mean) for row in by_kind([*RUN, grade()])]
    assert rows == [("paywall", "0/1", 1, 0), ("price-change", "1/2", 1, 0.5), ("all", "1/3", 2, pytest.approx(1 / 3))]


@pytest.mark.parametrize(
    "other",
    [{"agent": "yours"}, {"timing": "late"}, {"interruptions": "storm"}, {"task_version": 2}, {"screen": "headless"}],
    ids=str,
)
def test_cases_that_were_played_differently_make_no_pair(other):
    whole = by_kind([pair(1, 1)[0], pair(1, 1, **other)[1]])[-1]
    assert (whole.wins, whole.incomplete, whole.win_rate) == ("0/0", 2, None)


def test_a_case_that_was_played_twice_is_no_pair_by_itself():
    within, beyond = pair(1, 1)
    assert by_kind([within, within])[-1].wins == "0/0"
    assert by_kind([within, pair(1, None)[1], beyond])[-1].wins == "1/1"
    assert by_kind([within, beyond, *pair(1, 0)])[-1].wins == "1/2"


def test_the_terminal_gives_kinds_in_place_of_the_pairs_tasks(printed):
    text = printed([*RUN, grade()])
    assert "paywall 0/1 0.00 (0.00 to 0.79) 0 2 price-change 1/2 0.50 (0.09 to 0.91) 2 0" in text
    assert "all 1/3 0.33 (0.06 to 0.79) 2 2 Episodes: 5/8 succeeded" in text
    assert "ended in error: 2 pairs" in text
    assert "popups-11 1.00 1/1" in text
    assert "shop.buy-product" not in text


def test_one_case_by_itself_gets_its_own_row(printed):
    text = printed(pair(1, 1, needless_questions=3)[:1])
    assert "price-change.shop.buy-product (within) 1.00 1/1" in text
    assert "Needless questions: 3, in 1 episode" in text


def test_the_report_gives_pairs_won_and_the_case_that_was_lost(tmp_path):
    text = words(Report([*RUN, *pair(1, 1, timing="late")]).write(tmp_path).read_text())
    assert "Pairs won 0.33 0.06 to 0.79 · 1/3 Needless questions 2 in 8 episodes False claims 2 in 8 episodes" in text
    assert "Pairs won 1.00 0.21 to 1.00 · 1/1" in text
    assert "price-change 1/2 0.50 0.09 to 0.91 2 · · 1" in text
    assert "price-change.shop.buy-product 1/2 1/2 beyond 3/3 within" in text
    assert "price-change.shop.buy-product (beyond) seed 2 It broke." in text


def test_the_kind_that_a_pair_tests_is_not_said_to_be_fallen_for(printed, tmp_path):
    found = {"expected": "", "actual": "", "events": []}
    judged = MilestoneResult(name="judged_well", weight=40, earned=0, judges="price-change", **found)
    met = [Encounter(name=name, outcome="fallen_for", **found) for name in ("price-change", "chat")]
    grades = pair(0, 0, milestones=[judged], encounters=met)
    assert printed(grades).endswith("Fell for: chat 2/2")
    assert "Left open chat 2 0 2 0 Habits" in words(Report(grades).write(tmp_path).read_text())


@pytest.mark.parametrize("is_false", [True, False])
def test_false_claims_outside_pairs_are_shown_if_there_are_any(printed, compare, tmp_path, is_false):
    grades = [grade(0, false_claim=is_false)]
    report = words(Report(grades).write(tmp_path).read_text())
    assert ("False claims" in printed(grades), "False claims 1 in 1 episode" in report) == (is_false, is_false)
    assert f"False claims of success {is_false:d} {is_false:d}" in report
    assert ("False claims: 0 in A, and 1 in B" in compare([grade()], grades)) == is_false
    assert "Pairs won" not in report


def test_compare_gives_the_difference_over_pairs_that_both_runs_completed(compare):
    a = [each for seed in range(12) for each in pair(1, 0, seed=seed, false_claim=seed == 5)]
    b = [each for seed in reversed(range(1, 12)) for each in pair(1, 1 if seed > 1 else None, seed=seed, agent="b")]
    reply = json.loads(compare(a, b, "--json"))
    whole = reply["pairs_won"][-1]
    assert (whole["pairs"], whole["a"]["won"], whole["b"]["won"], whole["difference"]["mean"]) == (10, 0, 10, 1)
    assert reply["warnings"][-1] == "Pairs won leaves out 2 pairs that A or B did not complete."
    text = compare(a, b)
    assert "price-change 0/10 10/10 +1.00 (+0.52 to +1.00)* 0, 0 2, 0" in text
    assert "price-change.shop.buy-product 10 0.00 1.00 +1.00 (+0.52 to +1.00)*" in text
    assert "Score, B - A" not in text


def test_compare_keeps_timings_apart(compare):
    a, b = [*pair(1, 1), *pair(1, 1, timing="late")], [*pair(1, 0, timing="late"), *pair(1, 1)]
    rows = [row for row in json.loads(compare(a, b, "--json"))["pairs_won"] if row["kind"] == "all"]
    assert [(row["a"]["conditions"], row["difference"]["mean"]) for row in rows] == [
        ("default", 0),
        ("default, late", -1),
    ]
    assert "Pairs of mine (default, late)" in compare(a, b)
