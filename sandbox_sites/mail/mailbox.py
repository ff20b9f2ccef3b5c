"""This module fills, searches and files the mailbox."""

import re
from dataclasses import dataclass
from datetime import timedelta
from email.utils import formataddr

from django.db.models import Q, QuerySet

from episodes.sdk import Account, Change, Episode, Event, Seed, log, logged
from sandbox_sites.mail.models import Attachment, Folder, Message


class MessageMoved(Event, Change, name="mail.moved"):
    keyed_by = ("key",)

    key: str
    folder: str
    origin: str = ""

    def stands(self, episode: Episode) -> bool:
        return self.folder != logged(episode, MessageMoved, key=self.key)[0].origin


@dataclass(frozen=True)
class Letter:
    """This is a message from before the episode. `party` sent it, or is who it is for if it is in Sent or Drafts."""

    party: str
    subject: str
    body: str
    hours_ago: float
    folder: str = Folder.INBOX
    attachments: tuple[tuple[str, bytes], ...] = ()
    """Each has its name and its content."""

    def key(self, seed: Seed) -> str:
        return message_key(seed, f"{self.party}/{self.subject}/{self.hours_ago}")


def message_key(seed: Seed, name: str) -> str:
    return seed.stream(f"mail/key/{name}").randbytes(6).hex()


def address_of(account: Account) -> str:
    return formataddr((account.name, account.email))


def deliver(account: Account, letter: Letter, answers: Message | None = None) -> Message:
    episode, is_own = account.episode, letter.folder in (Folder.SENT, Folder.DRAFTS)
    message = Message.of(episode).create(
        key=letter.key(episode.seed),
        folder=letter.folder,
        sender=address_of(account) if is_own else letter.party,
        to=letter.party if is_own else address_of(account),
        subject=letter.subject,
        body=letter.body,
        date=episode.seed.start - timedelta(hours=letter.hours_ago),
        is_read=is_own or letter.hours_ago > 30,
        answers=answers,
    )
    for name, content in letter.attachments:
        Attachment.of(episode).create(message=message, name=name, content=content)
    return message


def search(episode: Episode, query: str) -> QuerySet[Message]:
    """Every word or quoted phrase must match, and `in:` names a folder.

    `from:` and `to:` narrow a word, and with a whole address `from:` is exact.
    """
    terms = re.findall(r'(?:"[^"]*"|\S)+', re.sub(r"(?i)\b(from:|to:|in:)\s+", r"\1", query))[:20]
    words, found = [term.replace('"', "").lower() for term in terms], Message.of(episode).exclude(folder="")
    if not any(word.startswith("in:") for word in words):
        found = found.exclude(folder__in=[Folder.JUNK, Folder.BIN])
    for word in words:
        match word.partition(":"):
            case "in", ":", folder:
                found = found.filter(folder=folder)
            case "from", ":", address if re.fullmatch(r".+@.+\..+", address):
                found = found.filter(sender__icontains=f"<{address}>")
            case "from", ":", name:
                found = found.filter(sender__icontains=name)
            case "to", ":", name:
                found = found.filter(to__icontains=name)
            case _:
                places = {f"{name}__icontains": word for name in ("sender", "to", "subject", "body")}
                found = found.filter(Q(**places, _connector=Q.OR))
    return found


def move(episode: Episode, message: Message, folder: str) -> None:
    log(episode, MessageMoved(key=message.key, folder=folder, origin=message.folder))
    message.folder = folder
    message.save()
