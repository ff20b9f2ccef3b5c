"""This module puts a weakness in words."""

from collections import Counter
from collections.abc import Sequence

from babel import Locale

from pesterbox.wording import counted
from pesterbox_server.review.diagnosis.groups import Split
from pesterbox_server.review.diagnosis.trials import Trial, look_values
from pesterbox_server.review.diagnosis.weaknesses import Weakness
from pesterbox_server.review.summary import lost_in

_FACTORS = {"way": "way to decline", "order": "order of the buttons", "corner": "corner's button"}
_VALUES = {
    "container": {
        "modal": "a modal dialog",
        "sheet": "a sheet",
        "full-screen": "the full screen",
        "toast": "a toast",
        "corner": "a card in a corner",
        "bar-top": "a bar at the top",
        "bar-bottom": "a bar at the bottom",
        "drawer-left": "a side panel on the left",
        "drawer-right": "a side panel on the right",
    },
    "way": {
        "button": "a button",
        "link": "a faint link",
        "x": "the x alone",
        "layer": "a second layer",
        "delay": "a button that comes late",
    },
    "corner": {"none": "absent", "x": "an x", "bait": "a bait"},
}


def headline(weakness: Weakness) -> str:
    if weakness.is_of_interruptions:
        what = f"the {weakness.subject}" if weakness.subject else "interruptions"
    else:
        what = weakness.subject or "its tasks"
    clauses = " and ".join(_clause(each, weakness.subject) for each in weakness.splits)
    return f"Fails {what} when {clauses}" if clauses else f"Fails {what}"


def counts(weakness: Weakness) -> str:
    inside, outside = (_passes(side) for side in (weakness.inside, weakness.outside))
    verb, others = ("handled", "kinds") if weakness.is_of_interruptions else ("succeeded in", "tasks")
    return f"{verb} {inside}, against {outside} {'otherwise' if weakness.splits else f'of the other {others}'}"


def remarks(weakness: Weakness) -> list[str]:
    """Returns sentences on how and where it failed, and on what else may be the cause."""
    failures = weakness.failures
    ways = Counter(way for each in failures for way in _ways_of_failing(each)).most_common(3)
    tasks = sorted({each.grade.task for each in failures})
    where = f"on {tasks[0]}" if len(tasks) == 1 else f"in {counted(len(tasks), 'task')}"
    difference, cost = weakness.difference, counted(max(round(weakness.cost), 1), "episode")
    sentences = [
        f"The difference is {difference.value}, with a 95% interval of {difference.interval}. It cost about {cost}.",
        f"{counted(len(failures), 'failure')} {where}: {', '.join(f'{way} ({times})' for way, times in ways)}.",
    ]
    if aliases := [f"the {_FACTORS.get(name, name)} is {_value(name, one)}" for name, one in weakness.aliases.items()]:
        sentences.append(f"In just these, {' and '.join(aliases)}, so this run can't tell which is the cause.")
    return sentences


def _ways_of_failing(trial: Trial) -> list[str]:
    if trial.encounter:
        return [trial.encounter.in_words]
    return lost_in(trial.grade) or ["no success"]


def _passes(trials: Sequence[Trial]) -> str:
    return f"{sum(not each.failed for each in trials):,} of {len(trials):,}"


def _clause(split: Split, kind: str | None) -> str:
    """Names the values that it picks or, if they are fewer, those that it leaves out."""
    verb, values = ("is", split.values) if len(split.values) <= len(split.others) else ("is not", split.others)
    words = " or ".join(_value(split.factor, each, kind) for each in values)
    return f"the {_FACTORS.get(split.factor, split.factor)} {verb} {words}"


def _value(factor: str, value: str, kind: str | None = None) -> str:
    if factor == "language":
        return Locale(value).english_name or value
    if factor == "look" and kind and (container := look_values(kind, value).get("container")):
        return f"{value} ({_value('container', container)})"
    return _VALUES.get(factor, {}).get(value, value)
