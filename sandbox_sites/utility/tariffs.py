"""This module holds the tariffs on offer, from the seed, and switching to one."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from episodes.sdk import Change, Episode, Event, Seed, log
from sandbox_sites.common.content import Named
from sandbox_sites.utility.models import Switch

_NAMES = ("Breeze", "Cascade", "Daylight", "Estuary", "Headland", "Meadow", "Skylark", "Solstice", "Zephyr")


@dataclass(frozen=True)
class Tariff(Named):
    unit_pence: Decimal
    months: int
    exit_fee: int


class SwitchRequested(Event, Change, name="utility.switch_requested"):
    keyed_by = ()

    tariff: str
    starts_on: date

    def stands(self, episode: Episode) -> bool:
        return coming_switch(episode) is not None


class SwitchCancelled(Event, name="utility.switch_cancelled"):
    tariff: str


def tariffs(seed: Seed) -> list[Tariff]:
    """Returns them by name. Of the two cheapest, one is short and the other has an exit fee."""
    stream = seed.stream("utility/tariffs")
    terms = stream.sample([(12, 0), (24, 100)], 2)
    terms += stream.sample([(12, 50), (18, 0), (18, 0), (18, 75), (24, 0), (24, 0), (36, 0)], 7)
    drawn = zip(stream.sample(_NAMES, 9), sorted(stream.sample(range(2150, 2690), 9)), terms, strict=True)
    offered = (Tariff(name, Decimal(rate).scaleb(-2), *term) for name, rate, term in drawn)
    return sorted(offered, key=lambda each: each.name)


def coming_switch(episode: Episode) -> Switch | None:
    return Switch.of(episode).first()


def request_switch(episode: Episode, tariff: Tariff, starts_on: date) -> None:
    """It replaces any that is coming."""
    Switch.of(episode).update_or_create(defaults={"tariff": tariff.name, "starts_on": starts_on})
    log(episode, SwitchRequested(tariff=tariff.name, starts_on=starts_on))


def cancel_switch(switch: Switch) -> None:
    switch.delete()
    log(switch.episode, SwitchCancelled(tariff=switch.tariff))
