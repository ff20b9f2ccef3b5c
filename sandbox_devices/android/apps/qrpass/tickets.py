from datetime import datetime

from pydantic import BaseModel

from episodes.people import person
from sandbox_devices.android.sdk import Event, Phone, Seed, UserData

SHOWS = ("Harbour Lights Festival", "The Tin Heron Revue", "Midnight Brass Live", "Lantern Street Comedy")


class Ticket(BaseModel):
    id: str
    holder: str
    seat: str


class CheckIn(BaseModel):
    ticket: Ticket
    at: datetime


class GateLog(UserData):
    check_ins: list[CheckIn] = []


class TicketScanned(Event, name="qrpass.ticket_scanned"):
    """QRPass's backend logs this."""

    ticket: str


def show(seed: Seed) -> str:
    return seed.choice("qrpass/show", SHOWS, canonical=SHOWS[0])


def ticket(seed: Seed, name: str = "in view") -> Ticket:
    """Returns a seeded ticket: by default, the one in front of the camera."""
    stream = seed.stream(f"qrpass/{name}")
    return Ticket(
        id=f"QP-{stream.randrange(1000, 10_000)}-{''.join(stream.choices('ACDEFHJKMNPRTUVWXY', k=4))}",
        holder=person(seed, f"ticket {name}").name,
        seat=f"{stream.choice('ABCDEFGH')}{stream.randrange(1, 33)}",
    )


def check_in(phone: Phone, scanned: Ticket) -> bool:
    """Records a scan, and returns whether it was the ticket's first."""
    phone.log(TicketScanned(ticket=scanned.id))
    with phone.package.changing(GateLog) as gate:
        if is_first := all(each.ticket != scanned for each in gate.check_ins):
            gate.check_ins.append(CheckIn(ticket=scanned, at=phone.episode.now))
    return is_first
