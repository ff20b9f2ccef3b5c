from datetime import date
from typing import Any

from django import forms

from sandbox_sites.common.dates import long_day
from sandbox_sites.common.forms import SiteForm, text_field

MAX_PARCELS = 9


class CollectionForm(SiteForm):
    parcels = forms.IntegerField(
        label="Number of parcels",
        min_value=1,
        max_value=MAX_PARCELS,
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"), f"Enter a number from 1 to {MAX_PARCELS}."
        ),
    )

    def __init__(self, *args: Any, days: list[date]) -> None:
        super().__init__(*args)
        choices = [(day.isoformat(), long_day(day)) for day in days]
        self.fields["day"] = forms.TypedChoiceField(
            choices=choices,
            coerce=date.fromisoformat,
            widget=forms.RadioSelect,
            error_messages={"required": "Choose a day."},
        )
        self.order_fields(["day"])


class NoteForm(SiteForm):
    text = forms.CharField(label="Your note", max_length=600, required=False, widget=forms.Textarea({"rows": 8}))


class RedirectionForm(SiteForm):
    collector = text_field("Who will collect it?", "Enter their full name.", max_length=80, help_text="As on their ID.")

    def __init__(self, *args: Any, shops: list[str]) -> None:
        super().__init__(*args)
        choices = list(zip(shops, shops, strict=True))
        self.fields["shop"] = forms.ChoiceField(choices=choices, error_messages={"required": "Choose a shop."})
