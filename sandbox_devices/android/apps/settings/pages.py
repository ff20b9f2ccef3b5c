from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sandbox_devices.android.apps.settings.app_lists import app_row
from sandbox_devices.android.apps.settings.contents import PAGES
from sandbox_devices.android.apps.settings.entries import Choice, Entry, Link, Toggle
from sandbox_devices.android.sdk import LAUNCHER, SETTINGS, Heading, Item, ListScreen, Phone, Row, UserData

RECENT_APPS = 4
LOW_BATTERY = 20  # per cent


class Preferences(UserData):
    """Holds the switches and choices that were changed, by title."""

    changed: dict[str, bool | str] = {}

    def value(self, entry: Toggle | Choice) -> bool | str:
        return self.changed.get(entry.title, entry.is_on if isinstance(entry, Toggle) else entry.options[entry.default])

    def watched(self) -> object:
        return [self.value(entry) for page in PAGES.values() for entry in page if isinstance(entry, Toggle | Choice)]


class Page(ListScreen):
    page_title = "{name}"

    name: str

    def items(self, phone: Phone) -> Iterator[Item]:
        if self.name == "Apps":
            yield from _recent_apps(phone)
        preferences = phone.package.read(Preferences)
        yield from (_item(entry, preferences, phone) for entry in PAGES[self.name])


class Options(ListScreen):
    page_title = "{choice.title}"

    choice: Choice

    def items(self, phone: Phone) -> Iterator[Item]:
        chosen = phone.package.read(Preferences).value(self.choice)
        for option in self.choice.options:
            yield Row(option, effect=partial(prefer, self.choice.title, option), radio=option == chosen)


def link_row(link: Link) -> Row:
    return Row(link.title, link.summary, link.screen() if link.screen else Page(name=link.title), icon=link.icon)


def with_battery(row: Row, phone: Phone) -> Row:
    """Fills in the battery's level, in a row that shows it."""
    level = phone.session.battery
    facts = {"battery": level, "time_left": "More than 1 day left" if level > LOW_BATTERY else "About 3 hr left"}
    return replace(row, title=row.title.format(**facts), summary=row.summary.format(**facts))


def _item(entry: Entry, preferences: Preferences, phone: Phone) -> Item:
    match entry:
        case Row():
            return with_battery(entry, phone)
        case Link():
            return link_row(entry)
        case Toggle():
            value = bool(preferences.value(entry))
            return Row(entry.title, entry.summary, partial(prefer, entry.title, not value), switch=value)
        case Choice():
            return Row(entry.title, str(preferences.value(entry)), Options(choice=entry))
    return entry


def is_on(phone: Phone, toggle: Toggle) -> bool:
    return bool(phone.state.packages[SETTINGS].read(Preferences).value(toggle))


def prefer(title: str, value: bool | str, phone: Phone) -> None:
    with phone.state.packages[SETTINGS].changing(Preferences) as preferences:
        preferences.changed[title] = value


def _recent_apps(phone: Phone) -> Iterator[Item]:
    if recent := [task.package for task in phone.state.tasks if task.package not in (LAUNCHER, SETTINGS)]:
        yield Heading("Recently opened apps")
        yield from (app_row(phone.state.packages[name]) for name in recent[:RECENT_APPS])
