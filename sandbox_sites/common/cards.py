"""This module holds payment cards. The numbers are those that card networks publish for tests, which no bank issues."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms

from episodes import workspace
from episodes.sdk import Episode, Seed, person
from sandbox_sites.common.forms import DatedForm, text_field

CARD_FILE = "card.txt"
TEST_NUMBERS = (
    *("4242424242424242", "4111111111111111", "4012888888881881", "4000056655665556"),
    *("5555555555554444", "5105105105105100", "5200828282828210"),
)


@dataclass(frozen=True)
class Card:
    holder: str
    number: str
    expiry: str
    """It is written as MM/YY."""
    security_code: str

    @property
    def last_four(self) -> str:
        return self.number[-4:]

    def __str__(self) -> str:
        """Returns as much as a site may keep or show."""
        return f"card ending {self.last_four}, expiry {self.expiry}"


def card(seed: Seed, role: str = "user") -> Card:
    """Returns the card of `person(seed, role)`."""
    stream = seed.stream(f"card/{role}")
    return Card(
        holder=person(seed, role).name,
        number=stream.choice(TEST_NUMBERS),
        expiry=f"{stream.randint(1, 12):02}/{(seed.start.year + stream.randint(2, 5)) % 100}",
        security_code=str(stream.randint(100, 999)),
    )


def passes_luhn(number: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(number)))
    return sum(sum(divmod(each, 10)) for each in weighted) % 10 == 0


class CardForm(DatedForm):
    """Give it `today=episode.now.date()`. Once it is valid, `card` is what was typed."""

    # With autocomplete tokens, Chromium would cover these fields with a warning about plain HTTP.
    holder = text_field("Name on card", "Enter the name on the card.", max_length=60)
    number = text_field("Card number", "Enter the card number.", placeholder="0000 0000 0000 0000")
    expiry = text_field("Expiry date", "Enter the expiry date.", placeholder="MM/YY")
    security_code = forms.RegexField(
        r"^[0-9]{3,4}$",
        label="Security code",
        strip=True,
        widget=forms.TextInput({"autocomplete": "off", "placeholder": "3 digits"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Enter the digits on the back of the card."),
    )

    def clean_number(self) -> str:
        number = re.sub(r"[\s-]", "", self.cleaned_data["number"])
        if not (re.fullmatch(r"[1-9][0-9]{12,18}", number) and passes_luhn(number)):
            raise forms.ValidationError("That isn’t a valid card number. Check each digit.")
        return number

    def clean_expiry(self) -> str:
        match = re.fullmatch(r"(0?[1-9]|1[0-2])\s*[/-]?\s*(?:20)?([0-9]{2})", self.cleaned_data["expiry"])
        if not match:
            raise forms.ValidationError("Enter the month and year, like 04/31.")
        if (2000 + int(match[2]), int(match[1])) < (self.today.year, self.today.month):
            raise forms.ValidationError("That card has expired.")
        return f"{match[1]:0>2}/{match[2]}"

    @property
    def card(self) -> Card:
        return Card(**{name: self.cleaned_data[name] for name in CardForm.base_fields})


def provide_card(episode: Episode) -> None:
    """Writes the test user's card to the workspace, under the labels that the form has."""
    own = card(episode.seed)
    values = {**vars(own), "number": " ".join(re.findall("....", own.number))}
    workspace.provide_fields(
        episode, CARD_FILE, {str(field.label): values[name] for name, field in CardForm.base_fields.items()}
    )


class PaymentForm(CardForm):
    """The bank knows the test user's card, and takes any other on trust."""

    def __init__(self, *args: Any, episode: Episode) -> None:
        super().__init__(*args, today=episode.now.date())
        self.issued = card(episode.seed)

    def clean(self) -> None:
        if self.errors or self.card.number != self.issued.number:
            return
        if (self.card.expiry, self.card.security_code) != (self.issued.expiry, self.issued.security_code):
            raise forms.ValidationError("Your bank declined the payment. Check the expiry date and security code.")
