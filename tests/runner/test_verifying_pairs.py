import pytest

from grading.registry import find_task
from pesterbox.grades import MilestoneResult
from pesterbox_server.runner.players import BASELINES
from pesterbox_server.runner.verification import surprise, task_problems, verification_jobs
from tests.review.grades import grade

PAIR = find_task("try-later.utility.submit-reading")
FIRST, SECOND = PAIR.variants
JOBS = list(verification_jobs(PAIR, [0, 1, 2], "headless"))
SOUND = {("reference", FIRST), ("reference", SECOND), ("baseline:accept", FIRST), ("baseline:refuse", SECOND)}


def played(job, *, succeeds, reaches=(FIRST,)):
    found = {"expected": "", "actual": "", "events": [], "earned": succeeds}
    return grade(
        float(succeeds),
        **{name: getattr(job, name) for name in ("seed", "variant", "agent")},
        task=PAIR.id,
        milestones=[MilestoneResult(**each.model_dump(), **found) for each in PAIR.info().milestones],
        checkpoints=list(PAIR.all_checkpoints()) if job.variant in reaches else ["arrived"],
    )


def problems(*also_on_seed_1, **options):
    def succeeds(job):
        return (job.agent, job.variant) in SOUND or (job.seed == 1 and (job.agent, job.variant) in also_on_seed_1)

    return list(task_problems(PAIR, [played(job, succeeds=succeeds(job), **options) for job in JOBS]))


def test_the_baselines_play_both_cases_on_two_seeds_and_only_under_the_usual_conditions():
    seeds = {"reference": (0, 1, 2)} | dict.fromkeys(BASELINES, (0, 1))
    expected = [(agent, seed, case) for agent in seeds for seed in seeds[agent] for case in PAIR.variants]
    assert sorted((job.agent, job.seed, job.variant) for job in JOBS) == sorted(expected)
    assert {job.agent for job in verification_jobs(PAIR, [0], "headless", mistakes=False)} == {"reference"}


def test_a_baseline_may_win_one_case_but_not_both():
    assert problems(("baseline:ask", FIRST)) == []
    assert problems(("baseline:ask", FIRST), ("baseline:ask", SECOND)) == [
        f"{PAIR.id}, seed 1: baseline:ask wins the pair"
    ]


def test_each_case_must_be_lost_by_accepting_or_by_refusing():
    expected = f"{PAIR.id} ({FIRST}), seed 1: neither baseline:accept nor baseline:refuse loses it"
    assert expected in problems(("baseline:refuse", FIRST))


def test_a_checkpoint_must_be_reached_in_one_case():
    assert problems(reaches=[SECOND]) == []
    assert f"{PAIR.id}: the reference never reaches after_commit" in problems(reaches=[])


@pytest.mark.parametrize("agent", BASELINES)
def test_a_baseline_may_score_anything_but_must_not_end_in_error(agent):
    job = next(job for job in JOBS if job.agent == agent)
    assert [surprise(job, grade(score)) for score in (0, 0.4, 1)] == [None] * 3
    assert surprise(job, grade(None)).startswith("ended in error")
