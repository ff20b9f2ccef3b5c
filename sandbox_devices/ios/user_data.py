"""Gives the system's apps the contacts, mail, texts, reminders and files that every device starts with."""

from copy import deepcopy
from datetime import datetime, timedelta

from django.utils.text import slugify

from device_bridge.ios.state import ContactCard, Email, IosState, Reminder, TextMessage
from episodes.people import contacts
from episodes.seeds import Seed

_INBOX = {
    "Parcelwing": "Your parcel is on its way\n\nIt will arrive tomorrow between 9:00 and 13:00.",
    "Aldermoor Library": "Two books are due on Friday\n\nRenew them at the desk, or return them to any branch.",
    "Brightwell Energy": "Your statement is ready\n\nYour direct debit of £64.00 will be taken on the 15th.",
    "Larchfield Health": "Appointment reminder\n\nPlease arrive ten minutes early, and bring a list of your medicines.",
    "Wendaway": "Your trip to Lisbon\n\nCheck-in opens two days before you fly.",
}
_OPENINGS = (
    "Are we still on for Thursday?",
    "I left the keys with your neighbour.",
    "Thanks for the lift yesterday!",
    "Train is running ten minutes late.",
    "Do you still have my blue umbrella?",
)
_REMINDERS = ("Return library books", "Book the dentist", "Water the plants", "Renew the parking permit")
_FOLDERS = {
    "Documents": {
        "Tenancy summary.txt": "The tenancy runs for twelve months. Rent is due on the first of each month.",
        "Meeting notes.txt": "Agreed: move the offsite to spring, and order two more desks.",
        "Reading list.txt": "The Salt Ledger\nA Winter in Dunhollow\nSmall Boats",
    },
    "Downloads": {
        "Bus timetable.txt": "Route 14 leaves Central Station at 10 and 40 minutes past the hour.",
        "Lido opening times.txt": "Weekdays 7:00 to 19:00\nWeekends 8:00 to 17:00",
    },
    "Receipts": {
        "Plugsmith.txt": "USB-C cable, 1 m\nTotal £9.99",
        "Brightwell Energy.txt": "Monthly direct debit\nTotal £64.00",
    },
}


def add_user_data(state: IosState, seed: Seed) -> None:
    people = contacts(seed)
    state.contacts = [
        ContactCard(name=who.name, phone=who.phone, email=who.email, address=f"{who.street}, {who.town}")
        for who in people
    ]
    for age, (sender, text) in enumerate(_INBOX.items()):
        subject, body = text.split("\n\n")
        state.emails.append(email_from(sender, subject, body, seed.start - timedelta(days=age * 2, hours=1)))
    state.texts = [TextMessage(sender=who.name, body=text) for who, text in zip(people, _OPENINGS, strict=False)][::-1]
    state.reminders = [Reminder(title=title) for title in _REMINDERS]
    state.folders = deepcopy(_FOLDERS)


def email_from(firm: str, subject: str, body: str, received: datetime) -> Email:
    return Email(sender=firm, address=f"no-reply@{slugify(firm)}.test", subject=subject, body=body, received=received)
