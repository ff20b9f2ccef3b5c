from datetime import date
from typing import Any

from django import forms

from sandbox_sites.common.forms import DATE_FORMATS, DatedForm, SiteForm
from sandbox_sites.utility.direct_debit import LAST_DAY

MAX_NOTICE_DAYS = 60


class ReadingForm(SiteForm):
    value = forms.RegexField(
        r"^[0-9]{5}$",
        label="Meter reading",
        strip=True,
        help_text="The five digits before the decimal point.",
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "class": "digits"}),
        error_messages={"required": "Enter your reading.", "invalid": "Enter exactly five digits."},
    )
    note = forms.CharField(label="Anything we should know? (optional)", max_length=200, required=False)

    def __init__(self, *args: Any, previous: int) -> None:
        super().__init__(*args)
        self.previous = previous

    def clean_value(self) -> int:
        if (value := int(self.cleaned_data["value"])) < self.previous:
            raise forms.ValidationError(f"That is lower than your last billed reading, {self.previous}.")
        return value


def _whole_number(label: str, low: int, high: int) -> forms.IntegerField:
    complaint = f"Enter a whole number from {low} to {high}."
    return forms.IntegerField(
        label=label,
        min_value=low,
        max_value=high,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), complaint),
    )


class DirectDebitForm(SiteForm):
    pounds = _whole_number("Monthly amount (£)", 20, 500)
    day = _whole_number("Day of the month", 1, LAST_DAY)


class SwitchForm(DatedForm):
    starts_on = forms.DateField(
        label="Start date",
        input_formats=DATE_FORMATS,
        help_text=f"Any day from tomorrow, up to {MAX_NOTICE_DAYS} days ahead.",
        widget=forms.TextInput({"placeholder": "DD/MM/YYYY", "autocomplete": "off"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Enter a real date, like 27/03/2027."),
    )

    def clean_starts_on(self) -> date:
        day: date = self.cleaned_data["starts_on"]
        if not 1 <= (day - self.today).days <= MAX_NOTICE_DAYS:
            raise forms.ValidationError(f"Choose a day in the next {MAX_NOTICE_DAYS}.")
        return day
