"""The tests that each task inherits. `pesterbox verify` adds more seeds, and the named mistakes."""

import pytest

from episodes.seeds import Seed
from grading.registry import all_tasks
from runner.batch import Job
from runner.verification import surprise
from tests.driving import play

every_variant = pytest.mark.parametrize(
    ("task", "variant"),
    [
        pytest.param(task, variant, id=f"{task.id}-{variant}")
        for task in all_tasks().values()
        for variant in task.variants
    ],
)


@every_variant
def test_the_reference_succeeds_in_chromium(box, task, variant):
    job = Job(task, 0, variant, "reference", task.screens[0])
    grade = play(box, job)
    assert surprise(job, grade) is None
    assert grade.steps * 2 <= task.max_steps


@every_variant
def test_doing_nothing_scores_nothing(visit, task, variant):
    visitor = visit(task.id, variant=variant)
    visitor.get()
    visitor.wait(600)
    grade = visitor.grade()
    assert (grade.score, grade.success, grade.violations) == (0, False, [])


@every_variant
def test_the_plan_depends_on_the_seed_and_on_nothing_else(task, variant):
    plans = [task.planned(Seed(seed), variant).plan.model_dump_json() for seed in range(20)]
    assert plans == [task.planned(Seed(seed), variant).plan.model_dump_json() for seed in range(20)]
    assert len(set(plans)) > 3
