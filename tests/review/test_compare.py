"""What `compare` says changed, and when it fails a CI job."""

import json

import pytest
from django.core.management import call_command

from pesterbox.errors import PesterboxError
from pesterbox_server.runner.results import write_results
from tests.review import simulated_runs
from tests.review.grades import grade, met, milestone, pair


@pytest.fixture
def compare(tmp_path, capsys):
    """Gives the exit status, and what was printed to each stream."""

    def compared(a, b, *options):
        for name, grades in (("a", a), ("b", b)):
            write_results(tmp_path / name, grades)
        status = 0
        try:
            call_command("compare", tmp_path / "a", tmp_path / "b", *options)
        except SystemExit as stop:
            status = stop.code
        return status, *(" ".join(text.split()) for text in capsys.readouterr())

    return compared


@pytest.fixture
def data(compare):
    return lambda a, b: json.loads(compare(a, b, "--json")[1])


def chat(outcome, seed, **fields):
    is_quiet = outcome == "handled"
    parts = {"milestones": [milestone("bought", 1), milestone("quiet", is_quiet)], "encounters": [met("chat", outcome)]}
    return grade(0.5 + is_quiet / 2, seed=seed, **parts, **fields)


def figures(rows, *names):
    return [tuple(row[name] for name in (*names, "count", "a", "b")) for row in rows]


def test_milestones_and_kinds_are_compared_where_both_runs_have_them(compare, data):
    a = [chat("handled", seed) for seed in range(10)]
    b = [chat(outcome, seed) for seed, outcome in enumerate(["fallen_for"] * 6 + ["handled"] * 2 + ["not_shown"] * 2)]
    b[0].milestones[0] = milestone("renamed", 0)
    reply = data(a, b)
    assert figures(reply["interruptions"], "kind") == [("chat", 8, 1, 0.25)]
    assert figures(reply["milestones"], "task", "milestone") == [
        ("popups-11", "bought", 9, 1, 1),
        ("popups-11", "quiet", 10, 1, 0.2),
    ]
    text = compare(a, b)[1]
    assert "chat 8 1.00 0.25 -0.75 (-1.00 to -0.19)*" in text
    assert "popups-11: quiet 10 1.00 0.20" in text
    assert "bought" not in text
    assert "popups-11: bought 9 1.00 1.00" in compare(a, b, "--all")[1]


def test_the_entries_of_one_goal_in_the_split_share_their_milestones(data):
    run = [chat("handled", 0, task=f"train.buy.{number}", goal="shop.buy", suite_version=1) for number in range(3)]
    assert figures(data(run, run)["milestones"], "task") == [("shop.buy", 3, 1, 1)] * 2


def test_each_pair_has_a_row_of_its_own(data):
    a = [*pair(1, 1), *pair(1, 0, goal="fly.buy-ticket")]
    b = [*pair(1, 0), *pair(1, 1, goal="fly.buy-ticket")]
    reply = data(a, b)
    assert reply["pairs_won"][0]["difference"]["mean"] == 0
    assert [(row["task"], row["difference"]["mean"]) for row in reply["pair_tasks"]] == [
        ("price-change.fly.buy-ticket", 1),
        ("price-change.shop.buy-product", -1),
    ]


def test_flips_are_listed_each_way_with_what_the_failure_lost(compare, data):
    a = [chat("handled", 0, episode="a0"), chat("left_open", 1, episode="a1"), chat("left_open", 2), *pair(1, 1)]
    b = [chat("fallen_for", 0, episode="b0", violations=["paid"]), chat("handled", 1), grade(0, seed=2), *pair(1, 0)]
    reply = data(a, b)
    played = {"task": "popups-11", "variant": "default", "case": None, "seed": 0, "conditions": "default"}
    sides = {"a": {"episode": "a0", "score": 1}, "b": {"episode": "b0", "score": 0.5}}
    first, second = reply["flipped_to_failure"]
    assert (first, second["case"]) == (played | sides | {"lost": ["paid", "quiet"]}, "beyond")
    assert [(row["seed"], row["lost"]) for row in reply["flipped_to_success"]] == [(1, ["quiet"])]
    text = compare(a, b)[1]
    assert "Flipped to failure: 2 popups-11, seed 0: 1.00 to 0.50. B lost paid, quiet A a0 B b0" in text
    assert "Flipped to success: 1 popups-11, seed 1: 0.50 to 1.00. A lost quiet" in text


def test_long_lists_are_cut_to_what_changed_most_and_say_so(compare):
    def run(failures):
        return [
            grade(float(seed >= failures(task)), task=f"t{task:02}", seed=seed)
            for task in range(40)
            for seed in range(3)
        ]

    a, b = run(lambda task: 0), run(lambda task: 3 if task == 29 else task < 15)
    text = compare(a, b)[1]
    assert "Success, B - A" in text
    assert text.index("t29 3") < text.index("t00 3")
    assert "16 of 40 tasks changed, and these 10 the most." in text
    assert "And 8 more, which --all lists." in text
    assert "t14" not in text
    assert all(name in compare(a, b, "--all")[1] for name in ("t39 3", "t14, seed 0"))


def scores(*values, **fields):
    return [grade(value, seed=seed, **fields) for seed, value in enumerate(values)]


@pytest.mark.parametrize(
    ("after", "on_regression", "on_flip"),
    [([1] * 12, 0, 0), ([0] + [1] * 11, 0, 3), ([0] * 8 + [1] * 4, 3, 3), ([None] + [1] * 11, 4, 4), ([1] * 11, 4, 4)],
    ids=["same", "one flip", "a drop", "an error", "missing"],
)
def test_the_gates_exit_with_codes_of_their_own(compare, after, on_regression, on_flip):
    a, b = scores(*[1] * 12), scores(*after)
    statuses = [compare(a, b, *options)[0] for options in ([], ["--fail-on-regression"], ["--fail-on-flip"])]
    assert statuses == [0, on_regression, on_flip]


def test_a_gain_fails_no_gate(compare):
    assert compare(scores(*[0] * 12), scores(*[1] * 13), "--fail-on-regression", "--fail-on-flip")[0] == 0


def test_a_gate_that_fails_still_prints_its_json(compare):
    status, printed, errors = compare(scores(*[0.9] * 30), scores(*[0.2] * 30), "--fail-on-regression", "--json")
    assert [(row["figure"], row["of"]) for row in json.loads(printed)["regressions"]] == [("score", "all")]
    assert (status, errors) == (3, "pesterbox: B has 1 regression.")


def test_some_episodes_may_be_allowed_to_be_missing(compare):
    a, b = scores(1, 1, 1), scores(1, None)
    assert [compare(a, b, "--fail-on-flip", "--allow-missing", count)[0] for count in "12"] == [4, 0]


@pytest.mark.parametrize(
    ("other", "of"), [({"task": "popups-01"}, "popups-11"), ({"interruptions": "none"}, "default")], ids=str
)
def test_a_drop_is_found_though_a_gain_elsewhere_hides_it_in_the_total(data, other, of):
    a, b = ([*scores(*[first] * 12), *scores(*[1 - first] * 12, **other)] for first in (1, 0))
    reply = data(a, b)
    assert reply["differences"][-1]["success"]["mean"] == 0
    assert [(row["figure"], row["of"]) for row in reply["regressions"]] == [("success", of)]


def test_a_gate_refuses_one_run_given_twice(compare):
    run = [grade(episode="one")]
    assert "the very same episodes" in compare(run, run)[2]
    with pytest.raises(PesterboxError, match="nothing could fail"):
        compare(run, run, "--fail-on-regression")


def test_two_runs_of_one_agent_seldom_fail_the_gate_and_a_real_drop_does():
    assert simulated_runs.share_that_fails(simulated_runs.same, seeds=10, trials=40) <= 0.1
    assert simulated_runs.share_that_fails(simulated_runs.one_kind_drops_to_a_fifth, seeds=10, trials=10) >= 0.9
