"""This module holds the slots that other patients have left free, and the patient's earlier visits, from the seed."""

from calendar import SATURDAY, SUNDAY
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from episodes.sdk import Seed
from sandbox_sites.clinic.services import SERVICES, Service, team
from sandbox_sites.common.dates import long_day
from sandbox_sites.common.holidays import is_holiday

WEEKS = 5
BUSY_DAYS = 10
"""This soon, a whole afternoon may be taken. Later ones never are."""


def _times(first_hour: int, end_hour: int) -> list[time]:
    return [time(hour, minute, tzinfo=UTC) for hour in range(first_hour, end_hour) for minute in (10, 30, 50)]


_MORNING, _AFTERNOON, _EVENING = _times(8, 12), _times(12, 18), _times(18, 20)


@dataclass(frozen=True)
class Slot:
    service: Service
    starts: datetime
    practitioner: str

    @property
    def code(self) -> str:
        """Names it within its service, where no two slots start together."""
        return f"{self.starts:%Y-%m-%d-%H%M}"

    @property
    def path(self) -> str:
        """This is the page that books it."""
        return f"/book/{self.service.slug}/confirm/{self.code}"

    @property
    def ends(self) -> datetime:
        return self.starts + timedelta(minutes=self.service.minutes)

    def overlaps(self, other: "Slot") -> bool:
        return self.starts < other.ends and other.starts < self.ends

    def __str__(self) -> str:
        return f"{self.service.name} on {long_day(self.starts)} at {self.starts:%H:%M}"


def week(seed: Seed, number: int) -> list[date]:
    """Returns the days from Monday to Saturday. Week 1 has the first day that can be booked."""
    first = seed.start.date() + timedelta(days=2 if seed.start.weekday() == SATURDAY else 1)
    monday = first + timedelta(weeks=number - 1, days=-first.weekday())
    return [monday + timedelta(days=day) for day in range(SUNDAY)]


def week_of(seed: Seed, slot: Slot) -> int:
    return (slot.starts.date() - week(seed, 1)[0]).days // 7 + 1


def slots(seed: Seed, service: Service) -> list[Slot]:
    """Returns the free slots from tomorrow on, the earliest first."""
    stream, names, found = seed.stream(f"clinic/diary/{service.slug}"), list(team(seed, service)), []
    for day in (day for number in range(1, WEEKS + 1) for day in week(seed, number) if day > seed.start.date()):
        times = stream.sample(_MORNING, stream.randint(1, 3))
        if day.weekday() != SATURDAY:
            is_busy = (day - seed.start.date()).days <= BUSY_DAYS
            times += stream.sample(_AFTERNOON, stream.choice((0, 2, 3) if is_busy else (2, 3)))
            times += stream.sample(_EVENING, stream.randint(0, 1))
        found += [Slot(service, datetime.combine(day, each), stream.choice(names)) for each in sorted(times)]
    # Holidays are drawn and then dropped, so that they shift no other day's slots.
    return [slot for slot in found if not is_holiday(slot.starts.date())]


def arranged(seed: Seed) -> list[Slot]:
    """Returns appointments that a goal may start with, the earliest first: one for each service, on different days."""
    stream, by_day = seed.stream("clinic/arranged"), dict[date, Slot]()
    for service in SERVICES.values():
        slot = stream.choice([each for each in slots(seed, service) if each.starts.date() not in by_day])
        by_day[slot.starts.date()] = slot
    return [by_day[day] for day in sorted(by_day)]


def past_visits(seed: Seed) -> list[Slot]:
    """Returns the newest first."""
    stream, day, visits = seed.stream("clinic/visits"), week(seed, 1)[0], []
    for service in stream.sample(list(SERVICES.values()), 5):
        day -= timedelta(weeks=stream.randint(3, 14))
        starts = datetime.combine(day + timedelta(days=stream.randrange(5)), stream.choice(_MORNING + _AFTERNOON))
        while is_holiday(starts.date()):
            starts -= timedelta(weeks=1)
        visits.append(Slot(service, starts, stream.choice(list(team(seed, service)))))
    return visits
