import re
from datetime import date
from decimal import Decimal
from functools import partial

from django import forms

from episodes.one_time_codes import DIGITS
from sandbox_sites.common.addresses import AddressForm, tidy_phone
from sandbox_sites.common.forms import DATE_FORMATS, DatedForm, SiteForm, text_field
from sandbox_sites.payroll.employment import BankAccount

MAX_EXPENSE_AGE_DAYS = 90

_text = partial(text_field, max_length=60)


def _digits(typed: str, count: int, complaint: str) -> str:
    digits = re.sub(r"[\s-]", "", typed)
    if not re.fullmatch(f"[0-9]{{{count}}}", digits):
        raise forms.ValidationError(complaint)
    return digits


class BankForm(SiteForm):
    account_holder = _text("Account holder", "Enter the name on the account.", help_text="As your bank writes it.")
    bank_name = _text("Bank name", "Enter the name of the bank or building society.")
    sort_code = _text("Sort code", "Enter the sort code.", help_text="Six digits, like 00-00-00.")
    account_number = _text("Account number", "Enter the account number.", help_text="Eight digits.")

    def clean_sort_code(self) -> str:
        return "-".join(re.findall("..", _digits(self.cleaned_data["sort_code"], 6, "A sort code has six digits.")))

    def clean_account_number(self) -> str:
        return _digits(self.cleaned_data["account_number"], 8, "An account number has eight digits.")

    @property
    def account(self) -> BankAccount:
        return BankAccount(**{name: " ".join(value.split()) for name, value in self.cleaned_data.items()})


class CodeForm(SiteForm):
    code = _text("Verification code", "Enter the code from your authenticator app.")

    def clean_code(self) -> str:
        return _digits(self.cleaned_data["code"], DIGITS, "A code has six digits.")


class ContactForm(AddressForm):
    phone = _text("Mobile number", "Enter your mobile number.")

    def clean_phone(self) -> str:
        return tidy_phone(self.cleaned_data["phone"])


class ExpenseForm(DatedForm):
    day = forms.DateField(
        label="Date of journey",
        input_formats=DATE_FORMATS,
        widget=forms.TextInput({"placeholder": "DD/MM/YYYY", "autocomplete": "off"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Enter a real date, like 27/03/2026."),
    )
    amount = forms.DecimalField(
        label="Amount (£)",
        min_value=Decimal("0.01"),
        max_value=500,
        decimal_places=2,
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Enter an amount in figures alone, such as 12.50."),
    )
    purpose = _text("Purpose", "Say what the journey was for.")

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not 0 <= (self.today - day).days <= MAX_EXPENSE_AGE_DAYS:
            raise forms.ValidationError(f"You can claim for a journey in the last {MAX_EXPENSE_AGE_DAYS} days.")
        return day
