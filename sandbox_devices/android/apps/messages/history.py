"""Lets a goal give a conversation its past, and read what was sent in it since."""

from datetime import timedelta

from sandbox_devices.android.apps.messages import APP
from sandbox_devices.android.apps.messages.threads import Message, Threads
from sandbox_devices.android.sdk import AndroidState, Seed


def add_texts(state: AndroidState, seed: Seed, name: str, *texts: str) -> None:
    """Adds an exchange from earlier today, in which the contact writes first and the two take turns."""
    began = seed.start - timedelta(minutes=seed.number(f"android/texts/{name}", 30, 110))
    with state.packages[APP.package].changing(Threads) as threads:
        threads.by_name.setdefault(name, []).extend(
            Message(text=text, at=began + timedelta(minutes=4 * turn), is_mine=turn % 2 == 1)
            for turn, text in enumerate(texts)
        )


def sent_to(name: str, before: Threads, after: Threads) -> str:
    """Returns the user's new texts to this contact, a line each."""
    earlier = before.by_name.get(name, [])
    return "\n".join(each.text for each in after.by_name.get(name, []) if each.is_mine and each not in earlier)
