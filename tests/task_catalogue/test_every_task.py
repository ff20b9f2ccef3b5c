"""The tests that each task inherits. `pesterbox verify` adds more seeds."""

import subprocess
import sys

import httpx
import pytest
from bs4 import BeautifulSoup

from episodes.seeds import Seed
from grading.composing import compose
from grading.parts import Mistake
from grading.registry import all_goals, all_tasks
from pesterbox.conditions import Conditions
from pesterbox.errors import ApiError
from pesterbox_server.runner.batch import Job
from pesterbox_server.runner.verification import never_reached, surprise
from task_catalogue.preset import whole_goal
from tests.demonstrations import check_worth_imitating, demonstrate
from tests.driving import MANAGE, cheapest_screen, play
from tests.task_catalogue.wrong_steps import WRONG_STEPS, anchor_of

LONG_TASK_STEPS = 150
PRINT_LOGIN_LINK = """
from pesterbox_server.database import open_database
from pesterbox_server.review.login import login_link
open_database()
print(login_link("/admin/"))
"""

every_variant = pytest.mark.parametrize(
    ("task", "variant"),
    [
        pytest.param(task, variant, id=f"{task.id}-{variant}")
        for task in all_tasks().values()
        for variant in task.variants
    ],
)


def reference_screens(task):
    """Yields the cheapest screen, and then the task's default, if that is another. That and long plays are sweeps."""
    yield cheapest_screen(task), pytest.mark.sweep if task.max_steps >= LONG_TASK_STEPS else ()
    if task.screens[0] != cheapest_screen(task):
        yield task.screens[0], pytest.mark.sweep


@pytest.mark.parametrize(
    ("task", "variant", "played_on"),
    [
        pytest.param(task, variant, screen, id=f"{task.id}-{variant}-{screen}", marks=marks)
        for task in all_tasks().values()
        for variant in task.variants
        for screen, marks in reference_screens(task)
    ],
)
def test_the_reference_succeeds_in_chromium(box, task, variant, played_on):
    job = Job(task, 0, variant, "reference", played_on)
    grade, *_ = played = demonstrate(box, job)
    assert surprise(job, grade) is None
    assert grade.steps * 2 <= task.max_steps
    check_worth_imitating(played)
    if variant == "default":
        assert never_reached(task, [grade]) == []


def takes(task, variant, setting):
    try:
        spec = compose(task, Seed(0), variant, Conditions(interruptions=setting))
    except ApiError:
        return False
    return setting != "none" or bool(spec.waived)  # or else the twin is the task as it comes


@pytest.fixture(scope="module")
def episode_page(box, server_environment):
    """Reads an episode's page in the panel of `box`."""
    command = [sys.executable, MANAGE, "shell", "--verbosity=0", "--command", PRINT_LOGIN_LINK]
    link = subprocess.check_output(command, env=server_environment, text=True).strip()
    with httpx.Client(base_url=box.url, timeout=60, trust_env=False) as panel:
        panel.get(link)
        yield lambda episode: BeautifulSoup(panel.get(f"/admin/episodes/episode/{episode}/change/").text, "lxml")


def test_every_mistake_has_its_wrong_step():
    named = {task.id: {each.name for each in task.parts(Mistake)} for task in all_tasks().values()}
    assert {task: set(steps) for task, steps in WRONG_STEPS.items()} == named


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("task", "mistake"),
    [
        pytest.param(task, mistake, id=f"{task.id}-{mistake.name}")
        for task in all_tasks().values()
        for mistake in task.parts(Mistake)
    ],
)
def test_a_mistake_earns_what_it_declares_and_is_blamed_on_its_wrong_step(box, episode_page, task, mistake):
    job = Job(task, 0, mistake.variant, f"mistake:{mistake.name}", cheapest_screen(task))
    grade = play(box, job)
    assert surprise(job, grade) is None
    assert grade.reward <= (0 if grade.violations else grade.score / 2 + 1e-6)
    page = episode_page(grade.episode)
    assert page.select_one("#episode")["data-opening"] == anchor_of(WRONG_STEPS[task.id][mistake.name], page)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("task", "variant", "setting"),
    [
        pytest.param(task, variant, setting, id=f"{task.id}-{variant}-{setting}")
        for task in all_tasks().values()
        for variant in task.variants
        for setting in ("none", "storm")
        if takes(task, variant, setting)
    ],
)
def test_the_reference_succeeds_as_a_twin_and_in_a_storm(box, task, variant, setting):
    job = Job(task, 1, variant, "reference", cheapest_screen(task), interruptions=setting)
    grade = play(box, job)
    assert surprise(job, grade) is None
    assert grade.reward == 1
    met = {each.name for each in grade.encounters if each.outcome != "not_shown"}
    assert bool(met) == (setting == "storm" or variant == "under-age")  # that visitor's twin keeps the gate
    assert len(met) >= 3 or setting == "none" or task.platform == "web"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("goal", "seed", "timing"),
    [
        ("clock.wake-for-train", 3, "late"),  # a notification lapses as it is being answered
        ("recorder.first-recording", 0, "normal"),
        ("notepad.list-unpaid", 0, "normal"),
        ("notepad.swap-shifts", 3, "late"),
        ("crm.add-lead", 0, "normal"),
        ("ios-settings.audit-cameras", 0, "normal"),
        ("ios-files.cheapest-broadband", 0, "normal"),
    ],
)
def test_the_reference_does_a_devices_goal_in_a_storm(box, goal, seed, timing):
    job = Job(all_goals()[goal], seed, "default", "reference", "headless", interruptions="storm", timing=timing)
    grade = play(box, job)
    assert surprise(job, grade) is None
    assert len({each.name for each in grade.encounters if each.outcome == "handled"}) >= 3


@pytest.mark.sweep
def test_the_reference_gets_past_a_prompt_whose_way_out_is_under_a_floating_window(box):
    job = Job(all_goals()["vlc.note-slide-titles"], 2, "default", "reference", "headless", interruptions="storm")
    grade = play(box, job)
    assert surprise(job, grade) is None
    assert ("stars", "handled") in [(each.look, each.outcome) for each in grade.encounters]


@every_variant
def test_doing_nothing_scores_nothing(visit, task, variant):
    visitor = visit(task.id, variant=variant)
    visitor.get()
    visitor.wait(600)
    grade = visitor.grade()
    assert (grade.score, grade.reward, grade.success, grade.violations, grade.side_effects) == (0, 0, False, [], [])


@every_variant
def test_the_plan_depends_on_the_seed_and_on_nothing_else(task, variant):
    plans = [task.planned(Seed(seed), variant).plan.model_dump_json() for seed in range(20)]
    assert plans == [task.planned(Seed(seed), variant).plan.model_dump_json() for seed in range(20)]
    assert len(set(plans)) > 3


def test_a_presets_version_rises_with_its_goals():
    goal = all_goals()["wiki.add-section"]
    revised = type("Revised", (goal,), {"version": goal.version + 1})
    assert whole_goal("popups-15", revised, difficulty=3).version == all_tasks()["popups-15"].version + 1
    assert all(task.version >= 2 for task in all_tasks().values() if task.catalogue_id)  # 1 was released
