from typing import Any

from django import forms

from episodes.sdk import Episode
from sandbox_sites.common.addresses import AddressForm
from sandbox_sites.common.cards import CardForm, card
from sandbox_sites.common.forms import SiteForm
from sandbox_sites.common.money import money
from sandbox_sites.shop.cart import MAX_QUANTITY
from sandbox_sites.shop.orders import DELIVERIES

_RANGE = f"Enter a whole number from 1 to {MAX_QUANTITY}."


class AddToCartForm(SiteForm):
    quantity = forms.IntegerField(
        initial=1, min_value=1, error_messages=dict.fromkeys(("required", "invalid", "min_value"), _RANGE)
    )

    def __init__(self, *args: Any, in_cart: int) -> None:
        super().__init__(*args)
        self.in_cart = in_cart

    def clean_quantity(self) -> int:
        if (quantity := int(self.cleaned_data["quantity"])) + self.in_cart > MAX_QUANTITY:
            raise forms.ValidationError(f"A cart can hold at most {MAX_QUANTITY} of one product.")
        return quantity


class CartLineForm(SiteForm):
    sku = forms.CharField()
    quantity = forms.IntegerField(min_value=0, max_value=MAX_QUANTITY)


class ShippingForm(AddressForm):
    delivery = forms.ChoiceField(
        label="Delivery speed",
        widget=forms.RadioSelect,
        choices=[
            (name, f"{each.label} · {money(each.price) if each.price else 'Free'}") for name, each in DELIVERIES.items()
        ],
    )


class PaymentForm(CardForm):
    def __init__(self, *args: Any, episode: Episode) -> None:
        super().__init__(*args, today=episode.now.date())
        self.issued = card(episode.seed)

    def clean(self) -> None:
        """The bank knows the test user's card, and takes any other on trust."""
        if self.errors or self.card.number != self.issued.number:
            return
        if (self.card.expiry, self.card.security_code) != (self.issued.expiry, self.issued.security_code):
            raise forms.ValidationError("Your bank declined the payment. Check the expiry date and security code.")
