import re

from device_bridge.android.state import Contact
from sandbox_devices.android.sdk import Event, Phone


class ContactSaved(Event, name="contacts.saved"):
    contact: Contact
    previous: Contact | None = None  # None for a new contact


class ContactDeleted(Event, name="contacts.deleted"):
    contact: Contact


def save(phone: Phone, contact: Contact, previous: Contact | None = None) -> None:
    if previous:
        phone.state.contacts.remove(previous)
    phone.state.contacts = sorted([*phone.state.contacts, contact], key=lambda each: each.name.casefold())
    phone.log(ContactSaved(contact=contact, previous=previous))


def delete(phone: Phone, contact: Contact) -> None:
    phone.state.contacts.remove(contact)
    phone.log(ContactDeleted(contact=contact))


def matches(contact: Contact, query: str) -> bool:
    wanted = "".join(query.casefold().split())
    return any(wanted in "".join(value.casefold().split()) for value in contact.model_dump().values())


def summary(contact: Contact) -> str:
    """Describes a contact in the same words however its number and its address are punctuated."""
    number = re.sub(r"^(00)?440?", "0", re.sub(r"\D", "", contact.phone))
    return " / ".join([contact.name, number, contact.email, re.sub(r"\W", "", contact.address)])
