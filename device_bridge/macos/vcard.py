"""Reads vCard 2.1, 3.0 and 4.0 as address books export them, and writes 3.0."""

import quopri
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import NamedTuple

import vobject
from pydantic import BaseModel, ConfigDict
from vobject.base import ParseError, getLogicalLines, parseLine
from vobject.vcard import Name

from pesterbox.text import decode

_WANTED = re.compile(r"([\w-]+\.)?(FN|N|ORG|EMAIL|TEL)[;:]", re.IGNORECASE)
_COMPONENT = re.compile(r"(?:\\.|[^\\;])+|(?<![^;])(?=;)")
_OTHER_FORMATS = {
    "%PDF": "a PDF document",
    "PK\x03\x04": "a ZIP archive or an Office document",
    "BEGIN:VCALENDAR": "a calendar",
}


class Contact(BaseModel):
    """A contact keeps the preferred one of several addresses or numbers, or else the first."""

    model_config = ConfigDict(frozen=True)

    name: str = ""
    company: str = ""
    email: str = ""
    phone: str = ""

    def __str__(self) -> str:
        return self.name or self.company or self.email or self.phone or "No Name"


class NotAVCard(ValueError):
    """The message names the cause, as a sentence for the user."""


class _Line(NamedTuple):
    name: str
    value: str
    rank: int
    """The lowest rank is preferred. vCard 4.0 ranks from 1 to 100, and earlier versions only mark one."""


def read_contacts(content: bytes) -> list[Contact]:
    # iOS 5 ends lines with CR CR LF, and files that were joined keep each one's byte-order mark.
    text = re.sub(r"\r*\n|\r", "\n", decode(content)).replace("\ufeff", "")
    if not text.strip():
        raise NotAVCard("The file is empty.")
    for signature, kind in _OTHER_FORMATS.items():
        if text.startswith(signature):
            raise NotAVCard(f"It is {kind}, not a vCard.")
    if "\0" in text:
        raise NotAVCard("It is not text, so it is not a vCard.")
    return [_contact(card) for card in _cards(text)]


def write_contacts(contacts: Iterable[Contact]) -> bytes:
    return "".join(map(_serialised, contacts)).encode()


def _cards(text: str) -> Iterator[list[_Line]]:
    """Yields each card's lines. Only wanted lines are parsed, so that a damaged photo or note costs no contact."""
    open_cards: list[list[_Line]] = []  # in 2.1, a card may hold its owner's agent's card
    count, previous = 0, ""
    for line, number in getLogicalLines(StringIO(text)):
        marker = line.strip().upper()
        if marker == "BEGIN:VCARD":
            if open_cards and not previous.startswith("AGENT"):
                break
            open_cards.append([])
        elif marker and not open_cards:
            raise NotAVCard(f"Line {number} should be “BEGIN:VCARD”, but is “{line[:40]}”.")
        elif marker == "END:VCARD":
            card = open_cards.pop()
            if not open_cards:
                count += 1
                yield card
        elif _WANTED.match(line):
            open_cards[-1].append(_parsed(line, count + 1))
        previous = marker
    if open_cards:
        raise NotAVCard(f"Card {count + 1} has no “END:VCARD”. The file may have been cut short.")


def _parsed(line: str, card: int) -> _Line:
    try:
        name, parameters, value, _ = parseLine(line)
        options = {key.upper(): ",".join(values) for key, *values in parameters}
        words = {word for each in parameters for word in ",".join(each).upper().split(",")}
        if "QUOTED-PRINTABLE" in words:  # vobject's own decoding gives up on the stray bytes that Android writes
            value = quopri.decodestring(value.encode()).decode(options.get("CHARSET", "utf-8"), "replace")
    except (ParseError, LookupError) as error:
        raise NotAVCard(f"Card {card} has a line that can’t be read: “{line[:60]}”.") from error
    rank = options.get("PREF", "")[:3]
    return _Line(name.upper(), value, int(rank) if rank.isdecimal() else 1 if "PREF" in words else 101)


def _contact(card: list[_Line]) -> Contact:
    def value(name: str) -> str:
        lines = [line for line in card if line.name == name and line.value.strip()]
        return min(lines, key=lambda line: line.rank).value if lines else ""

    family, given, middle, *_ = (*_COMPONENT.findall(value("N")), "", "", "")
    company, *_ = (*_COMPONENT.findall(value("ORG")), "")
    return Contact(
        name=_unescaped(value("FN")) or _unescaped(f"{given} {middle} {family}"),
        company=_unescaped(company),
        email=_unescaped(value("EMAIL")),
        phone=_unescaped(value("TEL")).removeprefix("tel:"),
    )


def _unescaped(value: str) -> str:
    """Returns the value unescaped, on one line."""
    return " ".join(
        re.sub(r"\\(.)", lambda match: " " if match[1] in "nN" else match[1], value).replace("\0", "").split()
    )


def _serialised(contact: Contact) -> str:
    card = vobject.vCard()
    given, _, family = contact.name.partition(" ")
    card.add("n").value = Name(family=family, given=given)
    card.add("fn").value = contact.name
    card.add("org").value = [contact.company]
    card.add("email").value = contact.email
    card.add("tel").value = contact.phone
    return str(card.serialize())
