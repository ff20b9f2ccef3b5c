from decimal import Decimal
from typing import Any

from django import forms

from sandbox_sites.common.forms import SiteForm, text_field

MAX_PAYMENT = 1500


class PoundsField(forms.DecimalField):
    def to_python(self, value: Any) -> Any:
        return super().to_python((value or "").strip().removeprefix("£"))


class AmountForm(SiteForm):
    amount = PoundsField(
        label="Amount (£)",
        min_value=Decimal("0.01"),
        max_value=MAX_PAYMENT,
        decimal_places=2,
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Enter an amount, such as 12.50."),
    )


class PaymentForm(AmountForm):
    reference = text_field("Reference (optional)", max_length=18)

    def __init__(self, *args: Any, payees: list[str], funds: Decimal) -> None:
        super().__init__(*args)
        self.funds = funds
        choices = [("", "Choose a payee"), *zip(payees, payees, strict=True)]
        self.fields["payee"] = forms.ChoiceField(choices=choices, error_messages={"required": "Choose who to pay."})
        self.order_fields(["payee"])

    def clean_amount(self) -> Decimal:
        if (amount := Decimal(self.cleaned_data["amount"])) > self.funds:
            raise forms.ValidationError("That would take you past your overdraft limit.")
        return amount
