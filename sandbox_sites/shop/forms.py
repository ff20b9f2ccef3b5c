from typing import Any

from django import forms

from sandbox_sites.common.addresses import AddressForm
from sandbox_sites.common.forms import SiteForm
from sandbox_sites.common.money import money
from sandbox_sites.common.purchases import ConfirmationForm
from sandbox_sites.shop.cart import MAX_QUANTITY
from sandbox_sites.shop.orders import CANCELLATION_REASONS, DELIVERIES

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
    """The shop delivers only within the country of the account, so that field can't be changed."""

    field_order = ["name", "country"]

    country = forms.CharField(label="Country (set by your account)", disabled=True)
    delivery = forms.ChoiceField(
        label="Delivery speed",
        widget=forms.RadioSelect,
        choices=[
            (name, f"{each.label} · {money(each.price) if each.price else 'Free'}") for name, each in DELIVERIES.items()
        ],
    )


class CancellationForm(ConfirmationForm):
    field_order = ["reason"]

    reason = forms.ChoiceField(
        label="Why are you cancelling?",
        widget=forms.RadioSelect,
        choices=[(reason, reason) for reason in CANCELLATION_REASONS],
        error_messages={"required": "Choose a reason."},
    )
