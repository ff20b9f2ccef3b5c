"""Makes the CRM's own changes to its database."""

from collections.abc import Iterable

from device_bridge.macos.state import CRM_EXECUTABLE
from device_bridge.macos.vcard import Contact
from episodes.events import Event
from sandbox_devices.desktop.mac.system import MacOS


class ImportStarted(Event, name="crm.import_started"):
    path: str
    cards: int


class ContactsRemoved(Event, name="crm.contacts_removed"):
    count: int


class FormOpened(Event, name="crm.form_opened"):
    contact: str


class ContactSaved(Event, name="crm.contact_saved"):
    contact: str


class CountConfirmed(Event, name="crm.count_confirmed"):
    count: int


def add(mac: MacOS, contacts: Iterable[Contact]) -> None:
    mac.state.crm.contacts += contacts
    mac.on_write(mac.state.crm_path, CRM_EXECUTABLE)


def save(mac: MacOS, contact: Contact, *, replacing: Contact | None) -> None:
    stored = mac.state.crm.contacts
    if replacing and replacing in stored:
        stored[stored.index(replacing)] = contact
    else:
        stored.append(contact)
    mac.on_write(mac.state.crm_path, CRM_EXECUTABLE)
    mac.log(ContactSaved(contact=contact.name))


def remove(mac: MacOS, contacts: Iterable[Contact]) -> None:
    """Removes one copy of each contact."""
    stored = mac.state.crm.contacts
    before = len(stored)
    for contact in contacts:
        if contact in stored:
            stored.remove(contact)
    mac.on_write(mac.state.crm_path, CRM_EXECUTABLE)
    mac.log(ContactsRemoved(count=before - len(stored)))


def confirm_count(mac: MacOS) -> None:
    mac.state.crm.confirmed_count = len(mac.state.crm.contacts)
    mac.on_write(mac.state.crm_path, CRM_EXECUTABLE)
    mac.log(CountConfirmed(count=len(mac.state.crm.contacts)))
