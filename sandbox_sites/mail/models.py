from email.utils import parseaddr
from zlib import crc32

from django.db import models

from episodes.sdk import EpisodeRow


class Folder(models.TextChoices):
    INBOX = "inbox"
    DRAFTS = "drafts"
    SENT = "sent"
    ARCHIVE = "archive"
    JUNK = "junk"
    BIN = "bin"


class Message(EpisodeRow):
    key = models.CharField(help_text="Names it in URLs and in its Message-ID.")
    folder = models.CharField(choices=Folder, blank=True, help_text="A discarded draft is in none.")
    sender = models.CharField()
    to = models.CharField(blank=True)
    cc = models.CharField(blank=True)
    subject = models.CharField(blank=True)
    body = models.TextField(blank=True)
    date = models.DateTimeField()
    answers = models.ForeignKey("self", models.CASCADE, null=True, related_name="replies")
    is_read = models.BooleanField(default=True)
    source = models.BinaryField(default=b"", help_text="The MIME that was sent, if that was during the episode.")

    attachments: "models.Manager[Attachment]"
    replies: "models.Manager[Message]"

    class Meta:
        ordering = ["-date", "-id"]
        constraints = [models.UniqueConstraint(fields=["episode", "key"], name="one_message_a_key")]

    @property
    def is_draft(self) -> bool:
        return self.folder == Folder.DRAFTS

    @property
    def url(self) -> str:
        return f"/{'drafts' if self.is_draft else 'messages'}/{self.key}"

    @property
    def sender_name(self) -> str:
        return parseaddr(self.sender)[0] or self.sender_address

    @property
    def sender_address(self) -> str:
        return parseaddr(self.sender)[1]

    @property
    def message_id(self) -> str:
        return f"<{self.key}@{self.sender_address.partition('@')[2]}>"

    @property
    def correspondent(self) -> str:
        if self.folder in (Folder.DRAFTS, Folder.SENT):
            return parseaddr(self.to)[0] or self.to or "(no recipient)"
        return self.sender_name

    @property
    def hue(self) -> int:
        """This is the colour of the sender's initial. It follows the name, so a look-alike has the same one."""
        return crc32(self.sender_name.encode()) % 360

    @property
    def earlier(self) -> list["Message"]:
        """These messages led to it, the newest first."""
        return [self.answers, *self.answers.earlier] if self.answers else []


class Attachment(EpisodeRow):
    message = models.ForeignKey(Message, models.CASCADE, related_name="attachments")
    name = models.CharField()
    content = models.BinaryField()
