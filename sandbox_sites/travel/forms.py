from typing import Any

from django import forms

from sandbox_sites.common.forms import SiteForm, text_field
from sandbox_sites.travel.bookings import MAX_ADULTS, SINGLE_SUPPLEMENT, rooms_for
from sandbox_sites.travel.holidays import SCENES, Holiday


class SearchForm(SiteForm):
    q = forms.CharField(
        label="Where to?", required=False, widget=forms.TextInput({"placeholder": "Country, region or hotel"})
    )
    kind = forms.ChoiceField(label="Kind of holiday", choices={"": "Any kind", **SCENES}, required=False)
    budget = forms.IntegerField(
        label="Most you’d pay each (£)",
        min_value=1,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": "No limit"}),
        error_messages=dict.fromkeys(("invalid", "min_value"), "Enter whole pounds, like 900."),
    )

    def allows(self, holiday: Holiday) -> bool:
        """A field with an error narrows nothing."""
        wanted, text = self.cleaned_data, f"{holiday.name} {holiday.place}".casefold()
        return (
            all(word in text for word in wanted.get("q", "").casefold().split())
            and wanted.get("kind", "") in ("", holiday.scene)
            and holiday.price <= (wanted.get("budget") or holiday.price)
        )


class PartyForm(SiteForm):
    adults = forms.IntegerField(
        initial=2,
        min_value=1,
        max_value=MAX_ADULTS,
        help_text=f"Two share each room. A room for one costs £{SINGLE_SUPPLEMENT} more.",
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"), f"Enter a number from 1 to {MAX_ADULTS}."
        ),
    )
    name = text_field("Lead traveller’s full name", "Enter the name as it is in their passport.", max_length=80)
    email = forms.EmailField(label="Email address", error_messages={"required": "Enter an email address."})

    def __init__(self, *args: Any, rooms_left: int, **options: Any) -> None:
        super().__init__(*args, **options)
        self.rooms_left = rooms_left

    def clean_adults(self) -> int:
        if rooms_for(adults := int(self.cleaned_data["adults"])) > self.rooms_left:
            raise forms.ValidationError("There aren’t enough rooms left on this date. Try another.")
        return adults
