"""Defines the entries of the plain pages of Settings."""

from collections.abc import Callable
from dataclasses import dataclass

from sandbox_devices.android.sdk import Heading, Note, Row, Screen


@dataclass(frozen=True)
class Link:
    """A link opens `screen`, or else the page that has its title."""

    title: str
    summary: str = ""
    screen: Callable[[], Screen] | None = None
    icon: str = ""


@dataclass(frozen=True)
class Toggle:
    title: str
    summary: str = ""
    is_on: bool = True


@dataclass(frozen=True)
class Choice:
    title: str
    options: tuple[str, ...]
    default: int = 0


Entry = Link | Toggle | Choice | Row | Heading | Note
