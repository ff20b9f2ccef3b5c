"""This module holds postal addresses: the form, and comparing what was typed with what was meant."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from django import forms

from episodes.sdk import Person
from pesterbox.checks import Check, holds
from sandbox_sites.common.forms import SiteForm, text_field


@dataclass(frozen=True)
class Address:
    """`vars(address)` suits a JSON field or a form's `initial`, and `Address(**stored)` reads it back."""

    name: str
    street: str
    town: str
    postcode: str
    flat: str = ""

    @classmethod
    def of(cls, resident: Person) -> Self:
        return cls(resident.name, resident.street, resident.town, resident.postcode, resident.flat)

    @property
    def lines(self) -> list[str]:
        return [line for line in (self.name, self.flat, self.street, self.town, self.postcode) if line]

    @property
    def labelled(self) -> dict[str, object]:
        """These suit `workspace.provide_fields`, under the labels that `test_user.txt` has."""
        return {label: value for name, label in FILE_LABELS.items() if (value := getattr(self, name))}

    def __str__(self) -> str:
        return ", ".join(self.lines)


FILE_LABELS = {"name": "Name", "flat": "Flat", "street": "Address", "town": "Town", "postcode": "Postcode"}


def same_address(*, expected: Address, actual: Address | None) -> Check:
    """Case, spacing and punctuation don't matter, nor whether the flat was put on the street's line."""

    def words(address: Address) -> list[str]:
        written = str(replace(address, postcode=compact(address.postcode)))
        return re.findall(r"\w+", re.sub("['’]", "", written).casefold())

    return holds(actual is not None and words(actual) == words(expected), expected=str(expected), actual=actual)


def compact(code: str) -> str:
    """Returns a postcode or a phone number without the marks that only group it."""
    return re.sub(r"[\s()-]", "", code).upper()


def tidy_postcode(typed: str) -> str:
    """Takes a postcode of any country that a user may live in. Only a British one shows where its space belongs."""
    if match := re.fullmatch(r"([A-Z]{1,2}[0-9][A-Z0-9]?)([0-9][A-Z]{2})", compact(typed)):
        return f"{match[1]} {match[2]}"
    if not re.fullmatch(r"[0-9]{4,9}|[A-Z][0-9][A-Z0-9]{4,5}", compact(typed)):
        raise forms.ValidationError("Enter a full postcode.")
    return " ".join(typed.upper().split())


def tidy_phone(typed: str) -> str:
    if not re.fullmatch(r"0[0-9]{10}|\+[1-9][0-9]{7,14}", number := compact(typed)):
        raise forms.ValidationError("Enter a UK number, like 07700 900123, or start with + and the country’s code.")
    return " ".join(typed.split()) if number.startswith("+") else f"{number[:5]} {number[5:]}"


_line = partial(text_field, max_length=80)


class AddressForm(SiteForm):
    """Once it is valid, `address` is what was typed."""

    name = _line("Full name", "Enter the recipient’s name.")
    street = _line("Street address", "Enter the house number and street.")
    flat = _line("Flat or building (optional)")
    town = _line("Town or city", "Enter the town or city.")
    postcode = _line("Postcode", "Enter the postcode.")

    def clean_postcode(self) -> str:
        return tidy_postcode(self.cleaned_data["postcode"])

    @property
    def address(self) -> Address:
        return Address(**{name: self.cleaned_data[name] for name in AddressForm.base_fields})
