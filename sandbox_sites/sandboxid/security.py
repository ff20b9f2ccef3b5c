"""This module holds the other devices that are signed in to the account, and what they have done."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product

from django.utils.text import slugify

from episodes.sdk import Change, Episode, Event, Seed, log, logged

ACTS = (
    *("Downloaded your contacts", "Viewed your saved passwords", "Changed your profile picture"),
    *("Exported your calendar", "Turned off sign-in alerts", "Asked for a copy of your data"),
)
_SORTS = ("Laptop", "Phone", "Tablet", "Desktop")
_TOWNS = ("Aldermoor", "Kingsmarsh", "Castlewick", "Port Ansel", "Thornby", "Eastmere")


class DeviceSignedOut(Event, Change, name="sandboxid.device_signed_out"):
    key: str


@dataclass(frozen=True)
class Device:
    sort: str
    town: str

    @property
    def name(self) -> str:
        return f"{self.sort} in {self.town}"

    @property
    def key(self) -> str:
        return slugify(self.name)

    @property
    def icon(self) -> str:
        return {"Phone": "smartphone", "Desktop": "monitor"}.get(self.sort, self.sort.lower())


@dataclass(frozen=True)
class Activity:
    act: str
    device: Device
    at: datetime


def devices(seed: Seed) -> list[Device]:
    stream = seed.stream("sandboxid/devices")
    return stream.sample([Device(*each) for each in product(_SORTS, stream.sample(_TOWNS, 3))], 8)


def signed_in(episode: Episode) -> list[Device]:
    gone = {each.key for each in logged(episode, DeviceSignedOut)}
    return [device for device in devices(episode.seed) if device.key not in gone]


def activity(seed: Seed) -> list[Activity]:
    """Returns the newest first. Each act was done twice, by two devices."""
    stream = seed.stream("sandboxid/activity")
    done = [(act, device) for act in ACTS for device in stream.sample(devices(seed), 2)]
    return [
        Activity(act, device, seed.start - timedelta(hours=20 * place + stream.uniform(1, 18)))
        for place, (act, device) in enumerate(seed.shuffled("sandboxid/activity/order", done))
    ]


def sign_out(episode: Episode, device: Device) -> None:
    log(episode, DeviceSignedOut(key=device.key))
