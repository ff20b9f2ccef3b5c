"""What a report names as an agent's weakness, on simulated runs."""

from itertools import combinations
from random import Random

import pytest

from pesterbox_server.review.diagnosis.cards import diagnose
from pesterbox_server.review.diagnosis.significance import Stratum, exact_test
from pesterbox_server.review.diagnosis.weaknesses import find_weaknesses
from pesterbox_server.review.intervals import rate_difference
from tests.review.grades import grade, pair
from tests.review.simulated import KINDS, shown, simulate

SIDE_PANEL = "the look is assistant (a side panel on the right)"


def findings(grades):
    [diagnosis] = diagnose(grades, {})
    return diagnosis.findings


def titles(grades):
    return [card.title for card in findings(grades)]


def chats(looks, seeds=14, **fields):
    """Gives episodes of one task. `looks` says of each look whether the agent falls for it."""
    cycle = [*looks.items()] * seeds
    return [grade(seed=seed, encounters=[shown("chat", *each)], **fields) for seed, each in enumerate(cycle)]


def test_a_finding_gives_its_counts_its_interval_and_its_cost():
    grades = chats({"assistant": True, "greeter": False, "messenger": False})
    grades[1].encounters = [shown("chat", "greeter", True)]
    [card] = findings(grades)
    assert (card.title, card.figures) == (
        f"Fails the chat when {SIDE_PANEL}",
        "handled 0 of 14, against 27 of 28 otherwise",
    )
    assert card.remarks == [
        "The difference is -0.96, with a 95% interval of -0.99 to -0.71. It cost about 14 episodes.",
        "14 failures on popups-11: fallen for (14).",
    ]


@pytest.mark.parametrize(
    ("fails", "title"),
    [
        (lambda kind, **_: kind == "survey", "Fails the survey"),
        (lambda look, **_: look == "assistant", f"Fails the chat when {SIDE_PANEL}"),
        (lambda look, **_: look in ("assistant", "greeter"), "Fails the chat when the look is not messenger"),
        (lambda look, **_: "_link_" in look, "Fails interruptions when the way to decline is a faint link"),
        (lambda look, **_: "_dark_" in look, "Fails interruptions when the theme is dark"),
        (
            lambda kind, language, **_: kind and language in ("ar", "ja"),
            "Fails interruptions when the language is Arabic or Japanese",
        ),
        (lambda kind, language, **_: kind and language != "en", "Fails interruptions when the language is not English"),
        (
            lambda kind, language, **_: kind == "upsell" and language == "de",
            "Fails the upsell when the language is German",
        ),
        (
            lambda look, language, **_: look == "assistant" and language == "de",
            f"Fails the chat when {SIDE_PANEL} and the language is German",
        ),
        (lambda kind, window, **_: not kind and window == "1024x768", "Fails its tasks when the window is 1024x768"),
        (lambda kind, task, **_: not kind and task == 3, "Fails train.site.goal-3"),
    ],
)
def test_a_planted_weakness_is_the_only_finding(fails, title):
    assert titles(simulate(40, 24, fails)) == [title]


@pytest.mark.parametrize(("field", "value"), [("timing", "late"), ("browser", "firefox")])
def test_a_condition_is_compared_across_the_parts_of_a_report(field, value):
    grades = chats({"greeter": False}) + chats({"greeter": True}, **{field: value})
    assert titles(grades) == [f"Fails the chat when the {field} is {value}"]


def test_a_habit_shows_as_a_case():
    grades = [each for seed in range(12) for each in pair(1, 0, seed=seed)]
    for each in grades:
        each.encounters = [shown("price-change", "card", not each.success).model_copy(update={"added": False})]
    assert titles(grades) == ["Fails the price-change when the case is beyond"]


def test_two_weaknesses_are_both_named_and_the_costlier_first():
    grades = simulate(40, 12, lambda kind, look, language, **_: look == "assistant" or (kind and language == "fr"))
    first, second = titles(grades)
    assert (first, second) == ("Fails interruptions when the language is French", f"Fails the chat when {SIDE_PANEL}")


def test_parts_that_always_go_together_are_all_named():
    looks = {"sheet_dark_row_accept_button_none_w1": True, "toast_plain_row_accept_button_none_w1": False}
    grades = [grade(seed=seed, encounters=[shown("upsell", *each)]) for seed, each in enumerate([*looks.items()] * 12)]
    [card] = findings(grades)
    assert card.title == "Fails the upsell when the container is a sheet"
    assert card.remarks[-1] == "In just these, the theme is dark, so this run can't tell which is the cause."


def test_a_findings_first_example_has_a_wrong_click_to_show():
    grades = chats({"assistant": True, "greeter": False})
    grades[0].encounters[0].outcome, grades[0].encounters[0].faults = "left_open", [2]
    grades[6].encounters[0].faults = [3]
    assert findings(grades)[0].examples[0] == (grades[6], "chat")


def test_a_difference_that_chance_explains_is_no_finding():
    assert titles(chats({"assistant": True, "greeter": False}, seeds=3)) == []


def test_chance_alone_seldom_makes_a_finding():
    assert sum(bool(titles(simulate(20, 6, noise=0.25, stream=stream))) for stream in range(100)) <= 3


def test_hard_tasks_and_kinds_make_no_finding_about_looks_or_conditions():
    stream = Random(0)
    hard = {each: stream.random() ** 2 for each in (*range(40), *KINDS, None)}
    grades = simulate(40, 24, lambda kind, task, **_: stream.random() < (hard[task] + hard[kind]) / 2, noise=0)
    found = find_weaknesses(grades)
    assert found
    assert not any(each.splits for each in found)


def test_a_language_that_only_the_hard_tasks_had_is_not_blamed():
    grades = [
        grade(task=f"task-{task}", seed=seed, language=language, encounters=[shown("chat", "greeter", task < 2)])
        for task, language in enumerate(["de", "de", "en", "en", "en"])
        for seed in range(50)
    ]
    assert titles(grades) == []


def test_the_interruptions_of_one_lost_episode_count_once():
    def storm(seed, language, failed):
        return grade(seed=seed, language=language, encounters=[shown(kind, None, failed) for kind in KINDS])

    grades = [storm(seed, language, language == "de" and seed < 3) for seed in range(6) for language in ("de", "en")]
    assert titles(grades) == []


def test_each_agent_has_findings_of_its_own():
    weak, sound = ({"assistant": is_fooled, "greeter": False} for is_fooled in (True, False))
    diagnoses = diagnose(chats(weak, agent="a") + chats(sound, agent="b"), {})
    assert [(each.agent, len(each.findings)) for each in diagnoses] == [("a", 1), ("b", 0)]


def test_a_kind_or_a_look_that_has_gone_is_still_named():
    looks = {"odd": True, "usual": False}
    grades = [grade(seed=seed, encounters=[shown("gone", *each)]) for seed, each in enumerate([*looks.items()] * 12)]
    assert titles(grades) == ["Fails the gone when the look is odd"]


def test_with_no_finding_the_worst_episodes_stand_in():
    grades = [grade(0.2), grade(0.3, seed=1), grade(0.9, task="b"), grade(0.8, task="c", violations=["paid"])]
    [diagnosis] = diagnose([*grades, grade(task="d"), grade(None, task="e")], {})
    assert [card.title for card in diagnosis.worst] == ["c, seed 0", "popups-11, seed 0", "b, seed 0"]


def test_the_exact_test_agrees_with_dealing_the_failures_in_every_way():
    strata = [Stratum([True, True, False], [True, False, False, False]), Stratum([True, True], [False, False, True])]
    first, second = (
        [sum(place < inside for place in dealt) for dealt in combinations(range(size), 3)]
        for inside, size in ((3, 7), (2, 5))
    )
    ways = [one + other >= 4 for one in first for other in second]
    assert exact_test(strata) == pytest.approx(sum(ways) / len(ways))


def test_the_interval_of_a_difference_is_newcombes():
    difference = rate_difference([True] * 48 + [False] * 32, [True] * 56 + [False] * 14)
    assert (difference.mean, difference.low, difference.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
