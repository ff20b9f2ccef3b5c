"""Seeds the CRM for a goal, and checks what has changed in it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from device_bridge.macos.state import MacState
from device_bridge.macos.vcard import Contact
from grading.spelling import fold
from pesterbox.checks import Check, Edit
from sandbox_devices.desktop.desktop_goal import MacGoal
from sandbox_devices.desktop.mac.apps.crm.database import ContactSaved, ContactsRemoved
from sandbox_devices.differences import differs_by


def add_records(state: MacState, contacts: Iterable[Contact]) -> None:
    state.crm.contacts = list(dict.fromkeys([*state.crm.contacts, *contacts]))


def records_differ_by(goal: MacGoal[Any], *, removed: Iterable[Contact] = (), added: Iterable[Contact] = ()) -> Check:
    """Ignores case, accents and how a phone number is set out."""
    before, after = goal.before.crm.contacts, goal.after.crm.contacts
    old, new, gone, come = (map(_line, each) for each in (before, after, removed, added))
    check = differs_by(old, new, removed=gone, added=come, edits=_edits(goal))
    return check.mentioning(goal.events(ContactSaved))


def _edits(goal: MacGoal[Any]) -> Iterator[Edit]:
    """Matches the changed records with their events, since a save logs only a name, and a removal only a count."""
    before, after = goal.before.crm.contacts, goal.after.crm.contacts
    saves, removals = goal.events(ContactSaved), goal.events(ContactsRemoved)
    for contact in reversed(list((Counter(after) - Counter(before)).elements())):
        if named := [each for each in saves if each.contact == contact.name]:
            saves.remove(named[-1])
            yield Edit(named[-1], added=[_line(contact)])
    if len(removals) == 1:
        names = {each.name for each in after}
        yield Edit(removals[0], removed=[_line(each) for each in before if each.name not in names])


def _line(contact: Contact) -> str:
    phone = re.sub(r"^(00)?440?", "0", re.sub(r"\D", "", contact.phone))
    return fold(f"{contact.name} / {contact.company} / {contact.email} / {phone}")
