"""This module says where a mishandled interruption went wrong, whatever its kind's own check looks at."""

from dataclasses import replace
from itertools import pairwise

from episodes.events import logged
from episodes.models import Episode
from interruptions.events import Resolved, Shown
from interruptions.kind import Kind
from pesterbox.checks import Check


def handling_of(kind: Kind, episode: Episode) -> Check:
    """Returns the kind's check. If that fails, its faults are the wrong answers, or the showings that were ignored."""
    check = kind.check(episode)
    if check.passed:
        return check
    showings, answers = logged(episode, Shown, kind=kind.name), logged(episode, Resolved, kind=kind.name)
    history = sorted([*showings, *answers], key=lambda event: event.number)
    lapsed = [
        shown.number
        for shown, end in pairwise(history)
        if isinstance(end, Resolved) and end.outcome == "lapsed" and end.number in check.events
    ]
    left_open = [each.number for each in history[-1:] if isinstance(each, Shown) and kind.blocking]
    acts = set(check.faults) - {each.number for each in showings}
    bait = [each.number for event in kind.bait for each in logged(episode, event)]
    return replace(check, faults=tuple(sorted({*lapsed, *(acts or bait or left_open or check.faults)})))
