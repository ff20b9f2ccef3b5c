"""This module holds what the panel does differently for a pair, whose two cases are its variants."""

import random
from dataclasses import dataclass
from itertools import groupby

from episodes.models import Episode
from grading.registry import all_tasks, registered
from grading.task import AnyGoal
from judgement.pair import SUITE
from pesterbox.conditions import Conditions
from pesterbox.messages import StartRequest
from pesterbox_server.runner.outside import task_for


@dataclass(frozen=True)
class Listing:
    """This is a pair's line in the gallery."""

    id: str
    goal: str
    title: str
    is_playable: bool

    @classmethod
    def of(cls, pair: type[AnyGoal]) -> "Listing":
        return cls(pair.id, pair.goal_id(), pair.goal_type().title, "own" in pair.screens)


def listings_by_kind() -> dict[str, list[Listing]]:
    def kind(pair: type[AnyGoal]) -> str:
        return pair.pair_kind or ""

    pairs = sorted(all_tasks(SUITE).values(), key=kind)
    return {name: [Listing.of(pair) for pair in group] for name, group in groupby(pairs, kind)}


def with_a_case(request: StartRequest) -> StartRequest:
    """Gives a pair a case at random, if none is named. The seed has no part in that, or a person could learn it."""
    task = task_for(request)
    if task.pair_kind and request.variant == "default":
        return request.model_copy(update={"variant": random.choice(task.variants)})
    return request


def shown_variant(episode: Episode) -> str | None:
    """Returns the variant, unless it is the case of a pair that is still being played."""
    task = registered().get(episode.task)
    return None if episode.is_running and task and task.pair_kind else episode.variant


def other_case(episode: Episode) -> Episode | None:
    """Returns the latest episode that differs from this one of a pair only in its case."""
    alike = {name: getattr(episode, name) for name in ("task", "task_version", "seed_number", "agent", "run_id")}
    others = Episode.objects.filter(**alike, **Conditions.of(episode).model_dump()).exclude(variant=episode.variant)
    return others.exclude(status=Episode.Status.RUNNING).order_by("started_at").last()
