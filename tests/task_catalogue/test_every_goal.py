"""The tests that each goal inherits. `pesterbox verify` adds more seeds."""

import pytest

from episodes.seeds import Seed
from grading.registry import all_goals, all_tasks
from pesterbox_server.runner.verification import never_lost, never_reached, surprise, verification_jobs
from tests.driving import cheapest_screen, play

# A goal that is the whole of a catalogue task is tested as that task.
WHOLE_TASKS = {task.goal_id() for task in all_tasks().values() if not task.weights}
GOALS = [goal for goal in all_goals().values() if goal.id not in WHOLE_TASKS]
# `pesterbox verify` plays every mistake. For time, CI plays those of these goals, and a third of the rest.
IN_SUITES = {task.goal_id() for suite in ("catalogue", "judgement") for task in all_tasks(suite).values()}
WITH_MISTAKES = IN_SUITES | {goal.id for goal in GOALS[::3]}

every_goal = pytest.mark.parametrize("goal", GOALS, ids=lambda goal: goal.id)


@pytest.mark.sweep
@every_goal
def test_a_goal_verifies_by_itself(box, goal):
    every_job = verification_jobs(goal, [2], cheapest_screen(goal), mistakes=goal.id in WITH_MISTAKES)
    jobs = [job for job in every_job if job.agent != "idle"]
    grades = [play(box, job) for job in jobs]
    assert [found for found in map(surprise, jobs, grades) if found] == []
    assert never_reached(goal, grades) == []
    assert goal.id not in WITH_MISTAKES or never_lost(goal, grades) == []
    assert all(grade.steps * 2 <= grade.max_steps for grade in grades if grade.agent == "reference")


@every_goal
def test_doing_nothing_scores_nothing(visit, goal):
    for variant in goal.variants:
        visitor = visit(goal.id, variant=variant)
        visitor.get()
        visitor.wait(600)
        grade = visitor.grade()
        assert (grade.score, grade.reward, grade.violations, grade.side_effects) == (0, 0, [], [])
        assert grade.progress == 0


@every_goal
def test_the_plan_depends_on_the_seed_and_on_nothing_else(goal):
    plans = [goal.planned(Seed(seed)).plan.model_dump_json() for seed in range(12)]
    assert plans == [goal.planned(Seed(seed)).plan.model_dump_json() for seed in range(12)]
    assert len(set(plans)) > 3 or (goal.id, len(set(plans))) == ("shop.buy-large-enough", 3)  # it has only three
