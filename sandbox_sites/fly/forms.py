from datetime import date
from typing import Any

from django import forms

from episodes.personas import age_on
from episodes.sdk import Seed
from sandbox_sites.common.forms import DATE_FORMATS, DatedForm, SiteForm
from sandbox_sites.fly.timetable import AIRPORTS, DAYS_ON_SALE, Flight, flights, is_on_sale

MIN_AGE_ALONE = 14


def _date(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        input_formats=DATE_FORMATS,
        widget=forms.DateInput({"placeholder": "DD/MM/YYYY", "autocomplete": "off"}, format="%d/%m/%Y"),
        error_messages=dict.fromkeys(("required", "invalid"), "Enter a date as DD/MM/YYYY."),
    )


def _airport(label: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[("", "Choose an airport"), *((code, str(airport)) for code, airport in AIRPORTS.items())],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose an airport."),
    )


class SearchForm(SiteForm):
    origin = _airport("From")
    destination = _airport("To")
    day = _date("Departure date")

    def __init__(self, *args: Any, seed: Seed, **options: Any) -> None:
        super().__init__(*args, **options)
        self.seed = seed

    def clean_destination(self) -> str:
        if (code := str(self.cleaned_data["destination"])) == self.cleaned_data.get("origin"):
            raise forms.ValidationError("Choose a different airport.")
        return code

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not is_on_sale(self.seed, day):
            raise forms.ValidationError(f"We sell from tomorrow to {DAYS_ON_SALE} days ahead.")
        return day

    def flights(self, day: date | None = None) -> list[Flight]:
        wanted = self.cleaned_data
        return flights(self.seed, wanted["origin"], wanted["destination"], day or wanted["day"])


class PassengerForm(DatedForm):
    first_name = forms.CharField(max_length=40, error_messages={"required": "Enter the first name."})
    last_name = forms.CharField(max_length=40, error_messages={"required": "Enter the last name."})
    born_on = _date("Date of birth")
    email = forms.EmailField(label="Email address", help_text="The boarding pass goes here.")

    def __init__(self, *args: Any, flies_on: date, **options: Any) -> None:
        super().__init__(*args, **options)
        self.flies_on = flies_on

    def clean_born_on(self) -> date:
        born_on: date = self.cleaned_data["born_on"]
        if not date(1900, 1, 1) <= born_on <= self.today:
            raise forms.ValidationError("Check the year of birth.")
        if age_on(self.flies_on, born_on) < MIN_AGE_ALONE:
            raise forms.ValidationError(f"A child under {MIN_AGE_ALONE} can’t fly alone. Call us to book together.")
        return born_on
