"""Handles the navigation bar's buttons."""

from interruptions.models import Interruption
from sandbox_devices.android.apps.launcher.home import Home
from sandbox_devices.android.apps.launcher.overview import Overview
from sandbox_devices.android.interrupting import AndroidKind, AppKind
from sandbox_devices.android.phone import Phone


def open_interruptions(phone: Phone) -> list[Interruption]:
    """Returns those that are in view."""
    rows = (row for row in Interruption.on(phone.episode, phone.host) if row.is_open)
    return [row for row in rows if isinstance(row.kind, AndroidKind) and row.kind.covers(phone)]


def back(phone: Phone) -> None:
    if phone.session.shade:
        return phone.session.shade.on_back(phone)
    for row in open_interruptions(phone):
        if isinstance(row.kind, AppKind):
            return row.kind.on_back(phone, row)
    return phone.screen.on_back(phone)


def home(phone: Phone) -> None:
    left, phone.session.shade = phone.screen, None
    left.on_home(phone)
    phone.go_home()
    if isinstance(left, Overview) and isinstance(phone.screen, Home):
        phone.screen.staged = left.staged


def overview(phone: Phone) -> None:
    phone.session.shade = None
    if isinstance(phone.screen, Overview):
        phone.screen.leave(phone)
    else:
        phone.go_home(Overview(previous=phone.task.id))
