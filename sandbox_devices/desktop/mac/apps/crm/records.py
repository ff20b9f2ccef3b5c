"""Seeds the CRM for a goal, and checks what has changed in it."""

import re
from collections.abc import Iterable

from device_bridge.macos.state import MacState
from device_bridge.macos.vcard import Contact
from grading.spelling import fold
from pesterbox.checks import Check
from sandbox_devices.differences import differs_by


def add_records(state: MacState, contacts: Iterable[Contact]) -> None:
    state.crm.contacts = list(dict.fromkeys([*state.crm.contacts, *contacts]))


def records_differ_by(
    before: MacState, after: MacState, *, removed: Iterable[Contact] = (), added: Iterable[Contact] = ()
) -> Check:
    """Ignores case, accents and how a phone number is set out."""
    old, new, gone, come = (map(_line, each) for each in (before.crm.contacts, after.crm.contacts, removed, added))
    return differs_by(old, new, removed=gone, added=come)


def _line(contact: Contact) -> str:
    phone = re.sub(r"^(00)?440?", "0", re.sub(r"\D", "", contact.phone))
    return fold(f"{contact.name} / {contact.company} / {contact.email} / {phone}")
