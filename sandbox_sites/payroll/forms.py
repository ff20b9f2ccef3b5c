import re
from functools import partial

from django import forms

from episodes.one_time_codes import DIGITS
from sandbox_sites.common.addresses import AddressForm, tidy_phone
from sandbox_sites.common.forms import SiteForm, text_field
from sandbox_sites.payroll.employment import BankAccount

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
