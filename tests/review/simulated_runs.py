"""Measures how often `compare --fail-on-regression` fails. Run: python -m tests.review.simulated_runs

The agent has 40 tasks, each with one of 10 kinds of interruption. It reaches a task's goal with a chance from 0.55 to
0.95, and handles the interruption with a chance of 0.85. Each is a milestone, and success needs both.
"""

from functools import cache
from random import Random

from pesterbox_server.review.comparison import Comparison
from pesterbox_server.review.regressions import find_regressions
from tests.review.grades import grade, met, milestone

TASKS, KINDS = 40, 10


def same(task):
    return 0.55 + 0.4 * task / (TASKS - 1), 0.85


def all_goals_drop_by_a_tenth(task):
    goal, handling = same(task)
    return goal - 0.1, handling


def one_kind_drops_to_a_fifth(task):
    goal, handling = same(task)
    return goal, 0.2 if task % KINDS == 5 else handling


def one_task_always_fails(task):
    goal, handling = same(task)
    return 0 if task == TASKS - 1 else goal, handling


@cache
def episode(task, seed, is_reached, is_handled):
    return grade(
        (is_reached + is_handled) / 2,
        task=f"task-{task}",
        seed=seed,
        milestones=[milestone("goal", is_reached), milestone("quiet", is_handled)],
        encounters=[met(f"kind-{task % KINDS}", "handled" if is_handled else "fallen_for")],
    )


def run(agent, seeds, random):
    return [
        episode(task, seed, *(random.random() < chance for chance in agent(task)))
        for task in range(TASKS)
        for seed in range(seeds)
    ]


def share_that_fails(agent, seeds, trials):
    random = Random(0)
    comparisons = (Comparison(run(same, seeds, random), run(agent, seeds, random)) for _ in range(trials))
    return sum(bool(find_regressions(each)) for each in comparisons) / trials


if __name__ == "__main__":
    for agent in (same, all_goals_drop_by_a_tenth, one_kind_drops_to_a_fifth, one_task_always_fails):
        trials = 1000 if agent is same else 200
        print(
            agent.__name__, *(f"{share_that_fails(agent, seeds, trials):.1%}" for seeds in (1, 5, 10, 25)), flush=True
        )
