from collections.abc import Iterator
from functools import partial

from sandbox_devices.android.apps.settings.app_lists import app_row
from sandbox_devices.android.apps.settings.contents import PAGES
from sandbox_devices.android.apps.settings.entries import Choice, Entry, Link, Toggle
from sandbox_devices.android.sdk import LAUNCHER, SETTINGS, Heading, Item, ListScreen, Phone, Row, UserData

RECENT_APPS = 4


class Preferences(UserData):
    """Holds the switches and choices that were changed, by title. They affect nothing else on the phone."""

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
        yield from (_item(entry, preferences) for entry in PAGES[self.name])


class Options(ListScreen):
    page_title = "{choice.title}"

    choice: Choice

    def items(self, phone: Phone) -> Iterator[Item]:
        chosen = phone.package.read(Preferences).value(self.choice)
        for option in self.choice.options:
            yield Row(option, effect=partial(_prefer, self.choice.title, option), radio=option == chosen)


def link_row(link: Link) -> Row:
    return Row(link.title, link.summary, link.screen() if link.screen else Page(name=link.title), icon=link.icon)


def _item(entry: Entry, preferences: Preferences) -> Item:
    match entry:
        case Link():
            return link_row(entry)
        case Toggle():
            is_on = bool(preferences.value(entry))
            return Row(entry.title, entry.summary, partial(_prefer, entry.title, not is_on), switch=is_on)
        case Choice():
            return Row(entry.title, str(preferences.value(entry)), Options(choice=entry))
    return entry


def _prefer(title: str, value: bool | str, phone: Phone) -> None:
    with phone.package.changing(Preferences) as preferences:
        preferences.changed[title] = value


def _recent_apps(phone: Phone) -> Iterator[Item]:
    if recent := [task.package for task in phone.state.tasks if task.package not in (LAUNCHER, SETTINGS)]:
        yield Heading("Recently opened apps")
        yield from (app_row(phone.state.packages[name]) for name in recent[:RECENT_APPS])
