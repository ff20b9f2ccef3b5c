"""This module holds the ordinary mail of someone who works for a small joinery, from the seed."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from django.utils.text import slugify

from episodes import accounts
from episodes.sdk import Account, Episode, Person, Seed, person
from episodes.sites import site_of
from sandbox_sites.mail.mailbox import Letter, deliver
from sandbox_sites.mail.models import Folder, Message

EMPLOYER = "Oakhanger Joinery"
_LETTERS = tomllib.loads(Path(__file__).with_name("everyday.toml").read_text("utf-8"))["letters"]


def open_mailbox(episode: Episode) -> Account:
    """Fills the mailbox, unless another goal or an interruption of the episode already has."""
    account = accounts.open_account(episode, "mail")
    if not Message.of(episode).exists():
        for letter in _letters(episode.seed, site_of(episode, "mail").title):
            deliver(account, letter)
    return account


def from_a_colleague(seed: Seed, subject: str, text: str, hours_ago: float, folder: str) -> Letter:
    colleague = person(seed, f"mail/{text}")
    body = f"Hi {person(seed).first_name},\n\n{text}\n\nThanks,\n{colleague.first_name}"
    return Letter(_work_address(colleague), subject, body, hours_ago, folder)


def _work_address(colleague: Person) -> str:
    return f"{colleague.name} <{colleague.first_name.lower()}@oakhanger.test>"


def _letters(seed: Seed, title: str) -> Iterator[Letter]:
    stream, user = seed.stream("mail/everyday"), person(seed)
    for place, entry in enumerate(seed.shuffled("mail/order", _LETTERS)):
        colleague, folder = person(seed, f"mail/{entry['subject']}"), entry.get("folder", Folder.INBOX)
        party, body = entry.get("from", "").format(title=title, domain=slugify(title)), entry["body"]
        if not party:
            reader, writer = (colleague, user) if folder == Folder.SENT else (user, colleague)
            party = _work_address(colleague)
            closing = stream.choice(["Thanks", "Best", "Cheers"])
            body = f"Hi {reader.first_name},\n\n{body}\n\n{closing},\n{writer.first_name}"
        yield Letter(party, entry["subject"], body, place**1.8 + stream.uniform(0.2, 1), folder)
