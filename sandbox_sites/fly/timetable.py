"""This module holds airports and flights. Every airport keeps Lisbon's time, so no flight changes zone."""

import math
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from episodes.sdk import Seed

DAYS_ON_SALE = 330


@dataclass(frozen=True)
class Airport:
    code: str
    city: str
    position: tuple[float, float]

    def __str__(self) -> str:
        return f"{self.city} ({self.code})"


AIRPORTS = {
    airport.code: airport
    for airport in (
        Airport("DUB", "Dublin", (53.4, -6.3)),
        Airport("FAO", "Faro", (37.0, -8.0)),
        Airport("FNC", "Funchal", (32.7, -16.8)),
        Airport("LIS", "Lisbon", (38.8, -9.1)),
        Airport("LGW", "London", (51.2, -0.2)),
        Airport("OPO", "Porto", (41.2, -8.7)),
        Airport("PXO", "Porto Santo", (33.1, -16.3)),
    )
}


@dataclass(frozen=True)
class Flight:
    code: str
    origin: Airport
    destination: Airport
    departs: datetime
    minutes: int
    fare: Decimal

    @property
    def arrives(self) -> datetime:
        return self.departs + timedelta(minutes=self.minutes)

    @property
    def duration(self) -> str:
        return f"{self.minutes // 60}h {self.minutes % 60:02}m"

    def __str__(self) -> str:
        return f"{self.code}, {self.origin.code} to {self.destination.code}, {self.departs:%Y-%m-%d at %H:%M}"


def morning_wave(seed: Seed) -> time:
    """Returns the time at which a flight leaves on every route, every day."""
    times = [time(hour, minute) for hour in range(7, 10) for minute in range(0, 60, 5)]
    return seed.choice("fly/morning", times, canonical=time(7, 10))


def is_on_sale(seed: Seed, day: date) -> bool:
    return 0 < (day - seed.start.date()).days <= DAYS_ON_SALE


def flights(seed: Seed, origin: str, destination: str, day: date) -> list[Flight]:
    """Returns them in order of departure. The times are the same each day, and the fares are not."""
    if not is_on_sale(seed, day):
        return []
    start, end = AIRPORTS[origin], AIRPORTS[destination]
    minutes = 35 + 5 * round(math.dist(start.position, end.position) * 1.5)
    route, fares = (seed.stream(f"fly/{origin}/{destination}/{part}") for part in ("times", day))
    wave = datetime.combine(day, morning_wave(seed))
    # Around the wave: one that lands as it leaves, one soon after, and two whose times read much like its own.
    offsets = {0, -minutes, 30, 10 * 60, 12 * 60, *route.sample(range(-120, -5, 5), route.randint(0, 2))}
    offsets |= {*route.sample(range(90, 560, 5), 3)}
    first_number = route.randrange(100, 1900)
    return [
        Flight(
            code=f"ZD {first_number + 2 * place}",
            origin=start,
            destination=end,
            departs=wave + timedelta(minutes=offset),
            minutes=minutes,
            fare=minutes // 3 + fares.randrange(10, 70) + Decimal("0.99"),
        )
        for place, offset in enumerate(sorted(offsets))
    ]
