import json
import re
from collections import Counter, defaultdict
from hashlib import sha256
from pathlib import Path
from typing import get_args

import pytest

from episodes.seeds import Seed
from episodes.sites import all_sites
from grading import sampling
from grading.composing import compose
from grading.registry import all_goals, all_tasks
from interruptions.looks.design import Design
from pesterbox.conditions import Conditions, Language, WindowSize
from pesterbox.errors import ApiError
from pesterbox_server.runner.batch import Job
from pesterbox_server.runner.verification import surprise
from sandbox_devices.android.manifest import all_apps
from task_catalogue.split.suites import SPLIT
from tests.driving import cheapest_screen, play

TRAIN, TEST, HELD_OUT = all_tasks("train"), all_tasks("test"), SPLIT.held_out
EXAMPLES = Path(__file__).parents[2] / "examples"
DIGESTS = {1: "21ed8064b0cae612"}
"""This is the digest of `test` at each version."""


def specs(tasks, seeds):
    return [(task, compose(task, Seed(seed), variant)) for task in tasks for variant in task.variants for seed in seeds]


def unseen_in(task, spec):
    """Returns the sorts of held-out thing that an episode has, wherever in its spec they are."""
    text, found = spec.model_dump_json(), set()
    apps = [app.label for app in all_apps().values() if app.label.lower() in HELD_OUT.sites]
    sites = [rf"\b{host}\.local|\"site\":\"{host}\"" for host in HELD_OUT.sites if host in all_sites()]
    if task.info().site in HELD_OUT.sites or re.search("|".join([*sites, *(rf"(?i:\b{app}\b)" for app in apps)]), text):
        found.add("unseen sites and apps")
    if task.goal_id() in HELD_OUT.goals:
        found.add("unseen goals")
    for kind in spec.own:
        design = Design(*kind.look.split("_"))._asdict() if "_" in kind.look else {}
        found |= {"unseen looks" for part, held in HELD_OUT.looks.items() if design.get(part) in held}
        found |= {"unseen looks"} if not design and kind.own_look.container in HELD_OUT.looks["container"] else set()
        found |= {"unseen kinds"} if kind.name in HELD_OUT.kinds else set()
    return found


def test_there_are_150_goals_of_every_sort():
    goals = all_goals().values()
    platforms = Counter(goal.platform for goal in goals)
    assert len(goals) >= 150
    assert platforms["android"] >= 40
    assert len(goals) - platforms["android"] - platforms["web"] >= 15
    assert min(Counter(goal.job for goal in goals).values()) >= 10
    assert None not in {goal.job for goal in goals}


def test_nothing_that_is_held_out_appears_in_train():
    episodes = specs(TRAIN.values(), range(10_000, 10_004))
    assert len({task.goal_id() for task, _ in episodes}) >= 90
    assert [(task.id, found) for task, spec in episodes if (found := unseen_in(task, spec))] == []


def test_each_part_has_what_it_is_named_for_and_nothing_else_that_is_held_out():
    for task, spec in specs(TEST.values(), (0, 1)):
        assert unseen_in(task, spec) == {task.part}, task.id


def test_every_unseen_look_is_unseen_in_its_container_its_theme_and_its_wording():
    for _, spec in specs([task for task in TEST.values() if task.part == "unseen looks"], (0,)):
        designs = [Design(*kind.look.split("_"))._asdict() for kind in spec.additions]
        assert designs
        assert all(design[part] in held for design in designs for part, held in HELD_OUT.looks.items())


def test_each_part_has_forty_entries_in_every_language_and_size():
    parts = defaultdict(list)
    for task, spec in specs(TEST.values(), (0,)):
        parts[task.part].append(spec.conditions)
    assert sorted(parts) == ["unseen goals", "unseen kinds", "unseen looks", "unseen sites and apps"]
    for conditions in parts.values():
        assert len(conditions) >= 40
        assert {each.language for each in conditions} == set(get_args(Language))
        assert {each.window for each in conditions} == set(get_args(WindowSize))


def test_one_seed_shows_many_looks():
    looks = {(kind.name, kind.look) for _, spec in specs(TRAIN.values(), (10_000,)) for kind in spec.own}
    assert len(looks) > 100


def test_the_suite_test_changes_only_with_its_version():
    """If this fails, published scores no longer compare. Undo the change, or raise the version in split.toml."""
    fields = {"task", "version", "variant", "plan", "instruction", "conditions", "max_steps"}
    chosen_by_the_run = {"conditions": {"browser"}}
    facts = [
        (
            spec.model_dump(mode="json", include=fields, exclude=chosen_by_the_run),
            [(kind.name, kind.look) for kind in spec.own],
        )
        for _, spec in specs(TEST.values(), (1,))
    ]
    assert sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16] == DIGESTS[SPLIT.version]


@pytest.mark.parametrize(("suite", "seed"), [(TRAIN, 9_999), (TEST, 10_000)])
def test_the_suites_share_no_seed(suite, seed):
    for task in suite.values():
        with pytest.raises(ApiError, match="takes seeds"):
            compose(task, Seed(seed), task.variants[0])


def test_they_share_no_brand_name():
    for site in (site for site in all_sites().values() if site.other_titles):
        tested, trained = ({site.branded(Seed(first + n)).title for n in range(40)} for first in (0, 10_000))
        assert (len(tested), len(trained), tested & trained) == (3, 3, set())


def test_a_chosen_condition_replaces_the_entrys_own_and_its_twin_has_nothing_in_the_way():
    entry = next(task for task in TEST.values() if task.part == "unseen looks")
    chosen = compose(entry, Seed(1), conditions=Conditions(language="ja", window="1024x768"))
    assert (chosen.conditions.window, {kind.language for kind in chosen.own}) == ("1024x768", {"ja"})
    assert compose(entry, Seed(1), conditions=Conditions(interruptions="none")).own == ()


def test_a_run_reports_each_part_with_the_version(command, tmp_path):
    result = command(
        "run", "--agent", "baseline:escape", "--suite", "test", "--sample", 4, "--screen", "headless", "--out", "out"
    )
    assert result.returncode == 0, result.stderr
    for part in {task.part for task in TEST.values()}:
        assert f"{part} (version {SPLIT.version})" in result.stdout
        assert f"{part} (version {SPLIT.version})" in (tmp_path / "out" / "report.html").read_text()
    assert "Interruptions:" not in result.stdout  # its languages and sizes are pooled


def test_train_starts_at_its_own_seeds_and_refuses_others_before_playing(command, tmp_path):
    arguments = ("run", "--agent", "baseline:escape", "--suite", "train", "--tasks", "utility.submit-reading")
    assert "takes seeds from 10000 up" in command(*arguments, "--seeds", "9999-10000", "--out", "none").stderr
    assert not (tmp_path / "none").exists()
    assert command(*arguments, "--sample", 1, "--screen", "headless", "--out", "out").returncode == 0
    assert {json.loads(line)["seed"] for line in (tmp_path / "out" / "results.jsonl").read_text().splitlines()} == {
        10_000
    }


@pytest.mark.sweep
@pytest.mark.parametrize(
    "task",
    [*sampling.sample(list(TEST.values()), 24), *sampling.sample(list(TRAIN.values()), 12)],
    ids=lambda task: task.id,
)
def test_the_reference_succeeds_on_a_fixed_sample(box, task):
    for variant in task.variants:
        job = Job(task, task.seeds[2], variant, "reference", cheapest_screen(task))
        assert surprise(job, play(box, job)) is None


@pytest.mark.sweep
def test_the_nearest_screenshot_wins_what_it_has_seen_and_not_another_seed(command, cli, tmp_path):
    chosen = ("--suite", "train", "--tasks", "train.bank.pay-payee,train.clock.set-alarm", "--screen", "headless")
    assert command("run", "--agent", "reference", *chosen, "--out", "seen").returncode == 0
    assert cli("export", "seen").returncode == 0
    agent = f"{EXAMPLES}/nearest_screenshot.py:factory"
    command("run", "--agent", agent, *chosen, "--seeds", "10000-10001", "--out", "out", EXPORT="seen/export")
    grades = map(json.loads, (tmp_path / "out" / "results.jsonl").read_text().splitlines())
    assert sorted((each["seed"], each["success"]) for each in grades) == 2 * [(10_000, True)] + 2 * [(10_001, False)]
