from collections.abc import Iterator
from functools import partial

from pydantic import BaseModel

from sandbox_devices.android.apps.settings.app_lists import app_row
from sandbox_devices.android.apps.settings.contents import PAGES
from sandbox_devices.android.apps.settings.entries import Choice, Entry, Link, Toggle
from sandbox_devices.android.sdk import LAUNCHER, SETTINGS, Heading, Item, ListScreen, Phone, Row

RECENT_APPS = 4


class Preferences(BaseModel):
    """Holds the switches and choices that were changed, by title. They affect nothing else on the phone."""

    changed: dict[str, bool | str] = {}


class Page(ListScreen):
    page_title = "{name}"

    name: str

    def items(self, phone: Phone) -> Iterator[Item]:
        if self.name == "Apps":
            yield from _recent_apps(phone)
        changed = phone.package.read(Preferences).changed
        yield from (_item(entry, changed) for entry in PAGES[self.name])


class Options(ListScreen):
    page_title = "{choice.title}"

    choice: Choice

    def items(self, phone: Phone) -> Iterator[Item]:
        chosen = _chosen(self.choice, phone.package.read(Preferences).changed)
        for option in self.choice.options:
            yield Row(option, effect=partial(_prefer, self.choice.title, option), radio=option == chosen)


def link_row(link: Link) -> Row:
    return Row(link.title, link.summary, link.screen() if link.screen else Page(name=link.title), icon=link.icon)


def _item(entry: Entry, changed: dict[str, bool | str]) -> Item:
    match entry:
        case Link():
            return link_row(entry)
        case Toggle():
            is_on = bool(changed.get(entry.title, entry.is_on))
            return Row(entry.title, entry.summary, partial(_prefer, entry.title, not is_on), switch=is_on)
        case Choice():
            return Row(entry.title, _chosen(entry, changed), Options(choice=entry))
    return entry


def _chosen(choice: Choice, changed: dict[str, bool | str]) -> str:
    return str(changed.get(choice.title, choice.options[choice.default]))


def _prefer(title: str, value: bool | str, phone: Phone) -> None:
    phone.package.write(Preferences(changed={**phone.package.read(Preferences).changed, title: value}))


def _recent_apps(phone: Phone) -> Iterator[Item]:
    if recent := [task.package for task in phone.state.tasks if task.package not in (LAUNCHER, SETTINGS)]:
        yield Heading("Recently opened apps")
        yield from (app_row(phone.state.packages[name]) for name in recent[:RECENT_APPS])
