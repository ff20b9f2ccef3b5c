from typing import Any

from django import forms

from sandbox_sites.common.forms import SiteForm, text_field
from sandbox_sites.stream.profiles import AGE_RATINGS, LANGUAGES

REASONS = (
    "It costs too much",
    "I’ve watched what I came for",
    "I’m moving to another service",
    "It didn’t play well",
    "Something else",
)


class LeavingForm(SiteForm):
    reason = forms.ChoiceField(
        label="Why are you leaving? (optional)",
        choices=[(reason, reason) for reason in REASONS],
        widget=forms.RadioSelect,
        required=False,
    )
    comment = forms.CharField(label="What could we do better? (optional)", max_length=300, required=False)


class ProfileForm(SiteForm):
    name = text_field("Name", "Enter a name.", max_length=20)
    max_age_rating = forms.TypedChoiceField(
        label="Show titles rated up to", choices=AGE_RATINGS, coerce=int, initial=18, widget=forms.RadioSelect
    )
    language = forms.ChoiceField(label="Subtitle language", choices=[(each, each) for each in LANGUAGES])
    autoplays = forms.BooleanField(label="Play the next episode automatically", initial=True, required=False)

    def __init__(self, *args: Any, taken: list[str]) -> None:
        super().__init__(*args)
        self.taken = {name.casefold() for name in taken}

    def clean_name(self) -> str:
        if (name := str(self.cleaned_data["name"])).casefold() in self.taken:
            raise forms.ValidationError("Another profile has that name.")
        return name
