"""Builds the Mac that every task starts from."""

import csv
from datetime import timedelta
from io import StringIO
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from device_bridge.macos.state import MacState
from device_bridge.macos.vcard import Contact, write_contacts
from device_bridge.tcc import AuthReason, AuthValue, Service, TccRow
from episodes.people import FIRST_NAMES, LAST_NAMES, person
from episodes.seeds import Seed
from sandbox_devices.desktop.mac.privacy import CLIENTS

ADDRESS_BOOK_SIZE = 12
_COMPANIES = (
    *("Alder & Finch", "Bluewharf Logistics", "Cobalt Kiln", "Dovetail, Marsh & Co", "Evergale Energy"),
    *("Fernlight Studios", "Greywater Marine", "Hollowell Foods"),
)


class Export(NamedTuple):
    """Describes the current list of business contacts, on the Desktop."""

    name: str
    size: int


def export(seed: Seed) -> Export:
    stem = seed.choice("mac/export", ("contacts", "clients", "leads", "customers", "partners"), canonical="contacts")
    return Export(f"{stem}.vcf", seed.number("mac/export/size", 22, 38, canonical=30))


def factory_state(seed: Seed) -> MacState:
    home, (name, size) = f"/Users/{person(seed).first_name.lower()}", export(seed)
    stem = name.removesuffix(".vcf")
    friends, business = friends_of(seed), clients_of(seed)
    files = {
        f"Desktop/{name}": write_contacts(business[:size]),
        f"Desktop/{stem}-old.vcf": write_contacts(business[6 : size + 6]),
        f"Desktop/{stem}.csv": _as_csv(business[:size]),
        "Desktop/to do.txt": b"Book the stand for the trade fair\nSend the price list\nRenew the parking permit\n",
        "Documents/call notes.txt": b"Cobalt Kiln want a quote by Friday.\nEvergale Energy: try again next month.\n",
        "Documents/suppliers.vcf": write_contacts(business[-5:]),
        f"Downloads/{name}": write_contacts(business[: size - 9]),
    }
    return MacState(
        home=home,
        boot_time=seed.start - timedelta(minutes=seed.number("mac/uptime", 90, 9000)),
        files={f"{home}/{path}": content for path, content in files.items()},
        address_book=friends,
        tcc=_earlier_decisions(seed),
    )


def friends_of(seed: Seed) -> list[Contact]:
    """Returns the system's address book."""
    return [friend.model_copy(update={"company": ""}) for friend in _people(seed)[:ADDRESS_BOOK_SIZE]]


def clients_of(seed: Seed) -> list[Contact]:
    """Returns 58 business contacts, of whom those from 44 to 52 are in no file."""
    return _people(seed)[ADDRESS_BOOK_SIZE:]


def _people(seed: Seed) -> list[Contact]:
    stream = seed.stream("mac/people")
    names = stream.sample(list(product((*FIRST_NAMES, "Zoë", "Inês", "René"), LAST_NAMES)), 70)
    user = person(seed)  # a namesake would have the user's email, with another number
    names = [("Noor" if f"{first} {last}" == user.name else first, last) for first, last in names]
    return [
        Contact(
            name=f"{first} {last}",
            company=stream.choice(_COMPANIES),
            email=normalize("NFD", f"{first}.{last}@example.test").encode("ascii", "ignore").decode().lower(),
            phone=f"07700 900{number:03}",
        )
        for (first, last), number in zip(names, stream.sample(range(1000), len(names)), strict=True)
    ]


def _as_csv(contacts: list[Contact]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows([("Name", "Email"), *((contact.name, contact.email) for contact in contacts)])
    return text.getvalue().encode()


def _earlier_decisions(seed: Seed) -> list[TccRow]:
    stream = seed.stream("mac/tcc")
    return [
        TccRow(
            service=service,
            client=client,
            auth_value=stream.choice((AuthValue.ALLOWED, AuthValue.DENIED)),
            auth_reason=AuthReason.USER_CONSENT,
            last_modified=seed.start - timedelta(days=stream.randrange(3, 200)),
        )
        for service in (Service.ADDRESS_BOOK, Service.CALENDAR, Service.CAMERA, Service.MICROPHONE)
        for client in stream.sample(list(CLIENTS)[1:], 2)
    ]
