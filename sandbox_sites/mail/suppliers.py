"""This module holds the firms that the joinery buys from."""

from django.utils.text import slugify

from sandbox_sites.mail.mailbox import Letter

IRONMONGERS = ("Brasswick Fittings", "Tack and Tenon", "Hingeworth Supplies", "Ferrule Brothers", "Dowelgate Trade")
SAWMILLS = (
    "Alderbeck Timber",
    "Greyholt Sawmill",
    "Longacre Boards",
    "Withy Wharf",
    "Stavewood Yard",
    "Kilnmoor Mill",
)


def letter(firm: str, subject: str, text: str, hours_ago: float, *attachments: tuple[str, bytes]) -> Letter:
    opening = "Good morning,\n\nThank you for thinking of us. It is always a pleasure to supply your workshop."
    body = f"{opening}\n\n{text}\n\nYours faithfully,\n{firm}"
    return Letter(f"{firm} <sales@{slugify(firm)}.test>", subject, body, hours_ago, attachments=attachments)
