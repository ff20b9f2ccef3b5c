"""Turns an episode's grade into Inspect's score."""

from collections import defaultdict
from statistics import fmean

from pesterbox.extras import extra
from pesterbox.grades import Grade
from pesterbox.integrations.inspect_ai.play import Play

with extra("inspect", "inspect_ai"):
    from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, mean, metric, scorer, stderr
    from inspect_ai.solver import TaskState

GRADE_KEY = "pesterbox:grade"
VALUES = ("score", "success", "reward")


def means() -> dict[str, list[Metric]]:
    """Episodes of one task are alike, so the standard error is clustered by task."""
    return {name: [mean(), stderr(cluster="task")] for name in VALUES}


@scorer(metrics=means())
def grade() -> Scorer:
    """Ends the episode as it stands. The grade is kept in the store, so `inspect score` needs no server."""

    async def score(state: TaskState, target: Target) -> Score:
        if GRADE_KEY not in state.store:
            state.store.set(GRADE_KEY, (await Play.current().conclude()).model_dump(mode="json"))
        stored = state.store.get(GRADE_KEY)
        return Score(
            value={name: float(stored[name]) for name in VALUES},
            answer=stored["message"],
            explanation=explain(Grade.model_validate(stored)),
            metadata={"grade": stored, "epoch": state.epoch},
        )

    return score


@metric(scores="unreduced")
def pairs_won() -> Metric:
    """Gives the share of pairs in which both cases succeeded. A pair that lacks a case's score is left out."""

    def compute(scores: list[SampleScore]) -> float:
        pairs = defaultdict(list)
        for metadata in (each.score.metadata for each in scores):
            if pair := metadata["grade"]["pair"]:
                pairs[pair, metadata["epoch"]].append(metadata["grade"]["success"])
        won = [all(cases) for cases in pairs.values() if len(cases) == 2]
        return fmean(won) if won else float("nan")

    return compute


def explain(grade: Grade) -> str:
    verdict = "It succeeded" if grade.success else "It did not succeed"
    findings = [*grade.violation_details, *grade.shortfalls]
    lines = [f"- {each.name}: expected {each.expected}; got {each.actual}" for each in findings]
    return "\n".join([f"{verdict}. Steps: {grade.steps} of {grade.max_steps}. Ended: {grade.ended}.", *lines])
