"""This module holds what the customer pays each month, and on which day."""

from typing import NamedTuple

from episodes.sdk import Change, Episode, Event, Seed, log
from sandbox_sites.utility.models import DirectDebit

LAST_DAY = 28


class Terms(NamedTuple):
    pounds: int
    day: int


class DirectDebitChanged(Event, Change, name="utility.direct_debit_changed"):
    keyed_by = ()

    pounds: int
    day: int

    def stands(self, episode: Episode) -> bool:
        return Terms(self.pounds, self.day) != at_first(episode.seed)


def at_first(seed: Seed) -> Terms:
    """The amount is more than any month's bill."""
    return Terms(seed.number("utility/debit", 120, 145), seed.number("utility/debit day", 1, LAST_DAY))


def current(episode: Episode) -> Terms:
    saved = DirectDebit.of(episode).first()
    return Terms(saved.pounds, saved.day) if saved else at_first(episode.seed)


def change(episode: Episode, pounds: int, day: int) -> None:
    DirectDebit.of(episode).update_or_create(defaults={"pounds": pounds, "day": day})
    log(episode, DirectDebitChanged(pounds=pounds, day=day))
