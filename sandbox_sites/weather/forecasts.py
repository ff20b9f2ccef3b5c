"""This module holds the weather, from the seed. It follows the latitude, the season and the hour."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from math import cos, tau

from episodes.sdk import Seed
from sandbox_sites.weather.places import Place

# Each sky's wording, and its usual chance of rain.
_SKIES = {
    "clear": ("Clear skies", 0),
    "broken": ("Partly cloudy", 10),
    "overcast": ("Overcast", 25),
    "showers": ("Light showers", 55),
    "rain": ("Steady rain", 80),
}


@dataclass(frozen=True)
class Day:
    date: date
    sky: str
    low: int
    high: int
    rain: int
    wind: int
    humidity: int
    pressure: int

    @property
    def summary(self) -> str:
        return _SKIES[self.sky][0]


@dataclass(frozen=True)
class Hour:
    time: datetime
    sky: str
    degrees: int

    @property
    def is_dark(self) -> bool:
        return not 7 <= self.time.hour < 19


@dataclass(frozen=True)
class Forecast:
    place: Place
    days: list[Day]
    hours: list[Hour]


def forecast(seed: Seed, place: Place, now: datetime) -> Forecast:
    days = [_day(seed, place, now.date() + timedelta(days=ahead)) for ahead in range(7)]
    times = (now + timedelta(hours=ahead) for ahead in range(12))
    return Forecast(place, days, [_hour(days[(time.date() - now.date()).days], time) for time in times])


def _day(seed: Seed, place: Place, day: date) -> Day:
    stream = seed.stream(f"weather/{place.slug}/{day}")
    season = cos((day.timetuple().tm_yday - 205) / 365 * tau)
    high = round(43 - 0.55 * place.latitude + 8 * season + stream.uniform(-2, 2))
    sky = stream.choice(list(_SKIES))
    rain = _SKIES[sky][1] + stream.randrange(0, 15, 5)
    return Day(
        day,
        sky,
        low=high - stream.randrange(5, 10),
        high=high,
        rain=rain,
        wind=stream.randrange(5, 35),
        humidity=50 + rain // 3 + stream.randrange(12),
        pressure=1024 - rain // 4 - stream.randrange(6),
    )


def _hour(day: Day, time: datetime) -> Hour:
    warmth = (1 + cos((time.hour - 15) / 24 * tau)) / 2
    return Hour(time, day.sky, round(day.low + (day.high - day.low) * warmth))
