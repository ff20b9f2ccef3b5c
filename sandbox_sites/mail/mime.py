"""This module holds messages as they travel, and the quoting of a reply."""

import re
from email import message_from_bytes, policy
from email.header import Header
from email.message import EmailMessage

from sandbox_sites.common.folders import media_type
from sandbox_sites.mail.models import Message

_QUOTING = re.compile(r"^(>.*|On .* wrote:\s*)$", flags=re.MULTILINE)


def encode(message: Message) -> bytes:
    mime = EmailMessage(policy.SMTP)
    headers = {
        "Message-ID": message.message_id,
        "Date": message.date,
        "From": message.sender,
        "To": message.to,
        "Cc": message.cc,
        "In-Reply-To": message.answers.message_id if message.answers else "",
        "References": " ".join(each.message_id for each in reversed(message.earlier)),
    }
    for name, value in headers.items():
        if value:
            mime[name] = value
    # Assigning it would decode a typed `=?utf-8?q?=0A?=`, and let the line break in it end the header.
    subject = Header(message.subject, "utf-8" if "=?" in message.subject else None, header_name="Subject")
    mime.set_raw("Subject", subject.encode())
    mime.set_content(message.body)
    for attachment in message.attachments.all():
        main, _, sub = media_type(attachment.name).replace("message/", "application/").partition("/")
        mime.add_attachment(bytes(attachment.content), main, sub, filename=attachment.name.replace("=?", "=_"))
        mime.set_boundary(f"=_{message.key}")  # the library's own is random
    return mime.as_bytes()


def decode(source: bytes) -> EmailMessage:
    return message_from_bytes(source, policy=policy.default)


def recipients(mime: EmailMessage) -> list[str]:
    headers = [mime[name] for name in ("To", "Cc") if name in mime]
    return [address.addr_spec.lower() for header in headers for address in header.addresses]


def attachments(mime: EmailMessage) -> dict[str, object]:
    return {str(part.get_filename()): part.get_payload(decode=True) for part in mime.iter_attachments()}


def text(mime: EmailMessage) -> str:
    body = mime.get_body(("plain",))
    return str(body.get_content()) if body else ""


def quote(message: Message) -> str:
    """Quotes the message, with room to write both above and below it."""
    lines = "".join(f"> {line}\n" for line in message.body.splitlines())
    return f"\n\nOn {message.date:%a %-d %b %Y at %H:%M}, {message.sender} wrote:\n{lines}\n"


def own_words(body: str) -> str:
    """Returns the body without what it quotes."""
    return _QUOTING.sub("", body).strip()
