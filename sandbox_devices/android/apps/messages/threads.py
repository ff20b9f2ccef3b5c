from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic import BaseModel

from device_bridge.android.state import Contact
from sandbox_devices.android.sdk import Seed


class Message(BaseModel):
    text: str
    at: datetime
    is_mine: bool


class Threads(BaseModel):
    by_name: dict[str, list[Message]] = {}


def seeded_threads(seed: Seed, package: str, contacts: list[Contact], exchanges: Sequence[Sequence[str]]) -> Threads:
    """Returns a thread for each exchange, in which a contact writes first and the two take turns."""
    stream, threads = seed.stream(f"android/{package}/threads"), Threads()
    for contact, texts in zip(stream.sample(contacts, len(exchanges)), exchanges, strict=True):
        began = seed.start - timedelta(days=stream.randrange(1, 9), minutes=stream.randrange(90))
        threads.by_name[contact.name] = [
            Message(text=text, at=began + timedelta(minutes=3 * turn), is_mine=turn % 2 == 1)
            for turn, text in enumerate(texts)
        ]
    return threads
