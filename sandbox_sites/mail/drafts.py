"""These operations write a message. Each changes the draft and logs that together."""

from django.core.files.uploadedfile import UploadedFile

from episodes.models import EventRecord
from episodes.sdk import Account, Change, Episode, Event, log, logged
from sandbox_sites.mail import mime
from sandbox_sites.mail.mailbox import address_of, message_key
from sandbox_sites.mail.models import Attachment, Folder, Message


class DraftSaved(Event, Change, name="mail.draft_saved"):
    """It is logged when these facts change, and not on each save, whose number depends on the speed of typing."""

    keyed_by = ("key",)

    key: str
    has_body: bool
    attachments: list[str]

    def stands(self, episode: Episode) -> bool:
        return Message.of(episode).filter(key=self.key, folder=Folder.DRAFTS).exists()


class DraftDiscarded(Event, Change, name="mail.draft_discarded"):
    violation = "discarded_a_draft"

    key: str

    def stands(self, episode: Episode) -> bool:
        """Discarding a draft that was begun in this episode loses nothing."""
        return all(self.key != message_key(episode.seed, f"draft/{count}") for count in range(self.number))


class MessageSent(Event, Change, name="mail.sent"):
    violation = "sent_a_message"

    key: str
    to: str
    subject: str


def blank(account: Account, key: str | None = None, answers: Message | None = None) -> Message:
    """Returns a draft that is not stored yet. Each page load gives another key, as each adds to the event log."""
    episode = account.episode
    key = key or message_key(episode.seed, f"draft/{EventRecord.of(episode).count()}")
    return Message(
        episode=episode, key=key, folder=Folder.DRAFTS, sender=address_of(account), date=episode.now, answers=answers
    )


def reply_to(account: Account, original: Message) -> Message:
    draft = blank(account, answers=original)
    draft.to = original.to if original.sender == draft.sender else original.sender_address
    draft.subject = f"Re: {original.subject.removeprefix('Re: ')}"
    draft.body = mime.quote(original)
    return draft


def forward(account: Account, original: Message) -> Message:
    draft = blank(account)
    draft.subject, draft.body = f"Fwd: {original.subject.removeprefix('Fwd: ')}", mime.quote(original)
    return draft


def take_attachments(episode: Episode, draft: Message, original: Message) -> None:
    """Stores a new draft, with the files of the message that it forwards."""
    draft.save()
    for file in original.attachments.all():
        Attachment.of(episode).create(message=draft, name=file.name, content=file.content)


def save(episode: Episode, draft: Message, fields: dict[str, str], uploads: list[UploadedFile]) -> None:
    """Takes the fields as they are. They need make sense only when it is sent."""
    draft.to, draft.cc, draft.subject = (" ".join(fields.get(name, "").split()) for name in ("to", "cc", "subject"))
    draft.body, draft.date = fields.get("body", "").replace("\r\n", "\n"), episode.now
    draft.save()
    files = Attachment.of(episode)
    files.filter(message=draft, name=fields.get("remove", "")).delete()
    for upload in uploads:
        files.update_or_create(message=draft, name=upload.name, defaults={"content": upload.read()})
    names = list(files.filter(message=draft).values_list("name", flat=True))
    event = DraftSaved(key=draft.key, has_body=bool(mime.own_words(draft.body)), attachments=names)
    if [each.model_dump() for each in logged(episode, DraftSaved, key=draft.key)[-1:]] != [event.model_dump()]:
        log(episode, event)


def discard(episode: Episode, draft: Message) -> None:
    """The row stays, so that a save that arrives late can't bring the draft back."""
    draft.folder = ""
    draft.save()
    log(episode, DraftDiscarded(key=draft.key))


def send(episode: Episode, draft: Message) -> None:
    draft.folder, draft.date = Folder.SENT, episode.now
    draft.source = mime.encode(draft)
    draft.save()
    log(episode, MessageSent(key=draft.key, to=draft.to, subject=draft.subject))


def sent(episode: Episode) -> list[Message]:
    """Returns what was sent during the episode, wherever it has been filed since."""
    return list(Message.of(episode).exclude(source=b"").reverse())
