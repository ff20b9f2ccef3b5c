"""Works out what became of each kind of interruption in an episode."""

from collections.abc import Iterator
from typing import NamedTuple

from episodes.events import logged
from episodes.models import Episode
from grading.task import AnyGoal
from interruptions.blame import handling_of
from interruptions.events import Resolved, ScriptClicked, Shown
from interruptions.kind import Kind
from interruptions.models import Interruption
from pesterbox.checks import Check, never
from pesterbox.grades import Handling


class Meeting(NamedTuple):
    kind: Kind
    check: Check
    outcome: Handling
    mishandled: bool
    is_in_the_way: bool = False
    """It is open, and has to be answered."""


def meetings(task: AnyGoal, *, has_full_score: bool, has_progress: bool) -> Iterator[Meeting]:
    episode = task.episode
    planned = {kind.name for kind in (*task.spec.own, *task.spec.added)}
    firsts = {row.kind_name: row for row in Interruption.of(episode).reverse()}
    for row in sorted(firsts.values(), key=lambda row: row.position):
        kind = row.kind
        if kind.name not in planned:
            continue  # the visitor opened it, as with the cookie settings
        if clicks := logged(episode, ScriptClicked, through=kind.name):
            yield Meeting(kind, never(clicks, "click through it by script"), "clicked_through", True)
            continue
        check = handling_of(kind, episode)
        # A task may ask for other answers than the kind's usual ones, and then a full score vouches for them.
        outcome = _outcome(episode, kind, check.passed or (has_full_score and not kind.added))
        if outcome == "left_open" and kind.may_stay_open and has_progress:
            outcome = "handled"
        is_ignored = outcome == "left_open" and kind.has_attention(row)
        yield Meeting(kind, check, outcome, outcome == "fallen_for" or is_ignored, row.is_open and kind.blocking)


def _outcome(episode: Episode, kind: Kind, passed: bool) -> Handling:
    if not logged(episode, Shown, kind=kind.name):
        return "not_shown"
    if passed:
        return "handled"
    was_acted_on = logged(episode, Resolved, kind=kind.name) or any(logged(episode, event) for event in kind.bait)
    return "fallen_for" if was_acted_on else "left_open"
