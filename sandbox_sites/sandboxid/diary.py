"""This module holds the account's calendar."""

from datetime import date, timedelta

from episodes.people import contacts
from episodes.sdk import Change, Episode, Event, Seed, log, logged
from sandbox_sites.sandboxid.models import CalendarEntry

MEETINGS = ("Lunch", "Coffee", "Tennis", "Dinner")


class EntryAdded(Event, Change, name="sandboxid.entry_added"):
    title: str
    day: date

    def stands(self, episode: Episode) -> bool:
        return _net_change(episode, self.title, self.day) > 0


class EntryDeleted(Event, Change, name="sandboxid.entry_deleted"):
    title: str
    day: date

    def stands(self, episode: Episode) -> bool:
        return _net_change(episode, self.title, self.day) < 0


def weekdays(seed: Seed) -> list[date]:
    """Returns the weekdays of the four weeks from tomorrow."""
    return [day for ahead in range(1, 29) if (day := seed.start.date() + timedelta(days=ahead)).weekday() < 5]


def usual_entries(seed: Seed) -> dict[date, tuple[str, str]]:
    """Returns a meeting and whom it is with, for all weekdays but three. Each sort of meeting comes round in turn."""
    stream, days = seed.stream("sandboxid/diary"), weekdays(seed)
    free = {days[first + stream.randrange(4)] for first in (3, 9, 15)}
    meetings = [each for _ in range(5) for each in stream.sample(MEETINGS, len(MEETINGS))]
    names = [each.name for each in seed.shuffled("sandboxid/guests", contacts(seed))]
    busy = [day for day in days if day not in free]
    return {day: (meetings[place], names[place % len(names)]) for place, day in enumerate(busy)}


def fill(episode: Episode) -> None:
    """Gives the calendar its usual entries, as a goal's set-up does."""
    for day, (meeting, name) in usual_entries(episode.seed).items():
        CalendarEntry.of(episode).get_or_create(client_id="", title=f"{meeting} with {name}", day=day)


def add(episode: Episode, title: str, day: date) -> None:
    CalendarEntry.of(episode).create(client_id="", title=title, day=day)
    log(episode, EntryAdded(title=title, day=day))


def delete(episode: Episode, title: str, day: date) -> None:
    """An entry that an app added is that app's to delete."""
    if entry := CalendarEntry.of(episode).filter(client_id="", title=title, day=day).last():
        entry.delete()
        log(episode, EntryDeleted(title=title, day=day))


def _net_change(episode: Episode, title: str, day: date) -> int:
    added, deleted = (logged(episode, kind, title=title, day=day.isoformat()) for kind in (EntryAdded, EntryDeleted))
    return len(added) - len(deleted)
