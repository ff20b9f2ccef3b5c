"""Progress is a function of an episode's state, so whatever is undone and done again earns nothing."""

from collections.abc import Collection
from statistics import fmean

from episodes.events import PageRequested
from episodes.models import EventRecord
from grading.findings import Findings
from grading.task import AnyGoal
from pesterbox.grades import Progress

WEIGHTS = {"milestones": 3, "interruptions": 1, "checkpoints": 1}


def progress_of(findings: Findings) -> Progress:
    """Once the goal is met, what its route passed by counts as done, unless it was mishandled."""
    is_met = findings.goal_score == 1
    answered = [
        not each.mishandled and (is_met or (each.outcome == "handled" and not each.is_in_the_way))
        for each in findings.meetings
    ]
    reached = [is_met or name in findings.checkpoints for name in _on_the_way(findings.task)]
    shares = {"milestones": findings.score, "interruptions": _share(answered), "checkpoints": _share(reached)}
    present = {name: share for name, share in shares.items() if share is not None}
    mean = fmean(present.values(), [WEIGHTS[name] for name in present])
    return Progress(progress=0 if findings.violations else round(mean, 6), violations=[*findings.violations], **shares)


def _share(done: Collection[bool]) -> float | None:
    return round(fmean(done), 6) if done else None


def _on_the_way(task: AnyGoal) -> list[str]:
    """Returns the goal's checkpoints, without those that its first page, or time alone, would reach."""
    path = f"/{task.first_page.partition('/')[2].partition('?')[0]}"
    opening = PageRequested(site=task.first_site, method="GET", path=path)
    log = [EventRecord(name=opening.event_name, time=0, payload=opening.model_dump())]
    own = task.all_checkpoints()
    return [name for name, when in task.spec.checkpoints.items() if name in own and when.due_at(log) is None]
