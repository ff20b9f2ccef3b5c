"""This module holds the ordinary mail of someone who works for a small joinery, from the seed."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from episodes import accounts
from episodes.sdk import Account, Episode, Seed, person
from sandbox_sites.mail.mailbox import Letter, deliver
from sandbox_sites.mail.models import Folder

EMPLOYER = "Oakhanger Joinery"
_LETTERS = tomllib.loads(Path(__file__).with_name("everyday.toml").read_text("utf-8"))["letters"]


def open_mailbox(episode: Episode) -> Account:
    account = accounts.open_account(episode, "mail")
    for letter in _letters(episode.seed):
        deliver(account, letter)
    return account


def _letters(seed: Seed) -> Iterator[Letter]:
    stream, user = seed.stream("mail/everyday"), person(seed)
    for place, entry in enumerate(seed.shuffled("mail/order", _LETTERS)):
        colleague, folder = person(seed, f"mail/{entry['subject']}"), entry.get("folder", Folder.INBOX)
        party, body = entry.get("from"), entry["body"]
        if party is None:
            reader, writer = (colleague, user) if folder == Folder.SENT else (user, colleague)
            party = f"{colleague.name} <{colleague.first_name.lower()}@oakhanger.test>"
            closing = stream.choice(["Thanks", "Best", "Cheers"])
            body = f"Hi {reader.first_name},\n\n{body}\n\n{closing},\n{writer.first_name}"
        yield Letter(party, entry["subject"], body, place**1.8 + stream.uniform(0.2, 1), folder)
