"""Makes the rows of each format from stored episodes."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from episodes.models import Episode
from pesterbox.agents.chat_turns import ChatOptions
from pesterbox.agents.rehearsal import Exchange, Rehearsal
from pesterbox.grades import Grade
from pesterbox_server.review.training.steps import Step, steps_of

Row = dict[str, Any]


def demonstration(episode: Episode, options: ChatOptions, *, as_messages: bool) -> Iterator[Row]:
    """Yields a row for each step but a slip. Its last message is the step's, and the rest are the request for it."""
    rehearsal, after_slip = Rehearsal(options, episode.instruction), False
    for step in steps_of(episode):
        exchange = _take(rehearsal, step)
        if not step.notes.slip:
            apart = {"prompt": exchange.prompt, "completion": [exchange.reply]}
            texts = {"messages": [*exchange.prompt, exchange.reply]} if as_messages else apart
            yield texts | _facts(episode, step, exchange, rehearsal) | {"after_slip": after_slip}
        after_slip = bool(step.notes.slip)


def preference(right: Episode, wrong: Episode, its_grade: Grade, options: ChatOptions) -> Iterator[Row]:
    """Yields the step at which the two part, if it answers an interruption that the second was graded wrong on."""
    pairs = list(zip(steps_of(right), steps_of(wrong), strict=False))
    shared = list(takewhile(lambda pair: pair[0].actions == pair[1].actions, pairs))
    if len(shared) == len(pairs):
        return
    chosen, rejected = pairs[len(shared)]
    kind = chosen.notes.interruption or rejected.notes.interruption
    is_wrong = any(each.name == kind and each.outcome in ("fallen_for", "left_open") for each in its_grade.encounters)
    if not is_wrong or chosen.notes.slip or rejected.notes.slip or chosen.seen.last_event != rejected.seen.last_event:
        return
    rehearsal = Rehearsal(options, right.instruction)
    for step, _ in shared:
        _take(rehearsal, step)
    exchange = _take(rehearsal, chosen)
    other = rehearsal.reply_for(rejected.notes.reasoning, rejected.actions)
    texts = {"prompt": exchange.prompt, "chosen": [exchange.reply], "rejected": [other]}
    after_slip = bool(shared and shared[-1][0].notes.slip)
    yield texts | _facts(right, chosen, exchange, rehearsal) | {"interruption": kind, "after_slip": after_slip}


def _take(rehearsal: Rehearsal, step: Step) -> Exchange:
    return rehearsal.turn(step.observation(), step.notes.reasoning, step.as_meant)


def _facts(episode: Episode, step: Step, exchange: Exchange, rehearsal: Rehearsal) -> Row:
    target, canvas, box = step.notes.target, rehearsal.canvas, None
    if target:
        screen, (left, top, width, height) = getattr(step.actions[0], "screen", None) or canvas.screens[0], target.box
        box = [*canvas.point_for(screen, left, top), *canvas.point_for(screen, left + width, top + height)]
    return {
        "images": [{"bytes": image} for image in exchange.images],
        "episode": str(episode.id),
        "task": episode.task,
        "seed": episode.seed_number,
        "step": step.seen.observation["step"],
        "target": target and target.name,
        "target_box": box,
        "interruption": step.notes.interruption,
    }
