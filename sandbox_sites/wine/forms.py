from typing import Any

from django import forms

from episodes.countries import CURRENCIES
from sandbox_sites.common.addresses import AddressForm
from sandbox_sites.common.forms import SiteForm, text_field

MAX_BOTTLES = 36


class BottlesForm(SiteForm):
    bottles = forms.IntegerField(min_value=1, max_value=MAX_BOTTLES, initial=1)

    def __init__(self, *args: Any, in_basket: int) -> None:
        super().__init__(*args)
        self.in_basket = in_basket

    def clean_bottles(self) -> int:
        if (bottles := int(self.cleaned_data["bottles"])) + self.in_basket > MAX_BOTTLES:
            raise forms.ValidationError(f"A basket can hold at most {MAX_BOTTLES} of one wine.")
        return bottles


class DeliveryForm(AddressForm):
    email = forms.EmailField(label="Your email address", error_messages={"required": "Enter your email address."})
    message = text_field("Gift card message (optional)", max_length=120)


class RegionForm(SiteForm):
    country = forms.ChoiceField(choices=[(country, country) for country in CURRENCIES])
