from datetime import date, timedelta
from typing import Any

from django import forms

from sandbox_sites.common.dates import long_day
from sandbox_sites.common.forms import DatedForm, SiteForm, text_field

DAYS_AHEAD = 60


class EntryForm(DatedForm):
    title = text_field("Title", "Give the event a title.", max_length=80)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        days = (self.today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD))
        choices = [(day.isoformat(), long_day(day)) for day in days]
        self.fields["day"] = forms.TypedChoiceField(choices=choices, coerce=date.fromisoformat)


class PasswordForm(SiteForm):
    password = forms.CharField(
        label="Your password",
        widget=forms.PasswordInput,
        strip=False,
        error_messages={"required": "Enter your password."},
    )
