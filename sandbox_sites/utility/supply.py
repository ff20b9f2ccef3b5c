"""This module holds the account's meter, tariff and past year, from the seed."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from episodes.sdk import Seed

UNIT_RATE = Decimal("0.2486")
STANDING_CHARGE = Decimal("0.53")
_USUAL_USE = (372, 341, 318, 262, 224, 198, 191, 196, 219, 268, 324, 381)


@dataclass(frozen=True)
class Month:
    """This is a month of supply, closed by a reading on its last day."""

    last_day: date
    reading: int
    used: int
    source: str

    @property
    def cost(self) -> Decimal:
        return round(self.used * UNIT_RATE + self.last_day.day * STANDING_CHARGE, 2)


@dataclass(frozen=True)
class Supply:
    account_number: str
    meter_number: str
    meter_shows: int
    months: list[Month]
    """The newest is first."""


def supply(seed: Seed) -> Supply:
    stream = seed.stream("utility/supply")
    meter_shows = seed.number("utility/reading", 20_000, 90_000, canonical=48213)
    reading, day, months = meter_shows - stream.randrange(40, 190), seed.start.date(), []
    for _ in range(12):
        day = day.replace(day=1) - timedelta(days=1)
        used = _USUAL_USE[day.month - 1] + stream.randrange(-25, 26)
        months.append(Month(day, reading, used, stream.choice(["You", "You", "Estimate", "Meter reader"])))
        reading -= used
    return Supply(
        f"BW-{stream.randrange(10**6, 10**7)}",
        f"K{stream.randrange(10, 24)}M {stream.randrange(10**4, 10**5)}",
        meter_shows,
        months,
    )
