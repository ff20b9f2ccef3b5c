"""This module holds the three steps. Each field takes the usual ways of writing its value, and cleans them to one."""

import re
from datetime import date
from typing import Any, ClassVar

from django import forms

from episodes.personas import age_on
from sandbox_sites.common.addresses import compact, tidy_phone, tidy_postcode
from sandbox_sites.common.forms import DATE_FORMATS, DatedForm, SiteForm, text_field

INCIDENTS = ("Accidental damage", "Escape of water", "Fire or smoke", "Storm", "Theft", "Vandalism")
ROOMS = ("Bathroom", "Bedroom", "Dining room", "Garage", "Hall", "Kitchen", "Living room", "Loft", "Study")
SETTLEMENTS = ("Bank transfer", "Repair", "Replacement", "Store voucher")
REASONS = ("Another insurer is paying", "I have replaced it myself", "It is not worth the excess", "Made by mistake")
FIRST_YEAR = 1900
ADULT_AGE = 18


class _Digits(forms.RegexField):
    """This field is a number that is a name, whose spaces and dashes mean nothing."""

    def __init__(self, pattern: str, label: str, hint: str) -> None:
        super().__init__(f"^{pattern}$", label=label, help_text=hint, error_messages={"invalid": f"Check this. {hint}"})

    def to_python(self, value: Any) -> str:
        return compact(value or "")


class _Date(forms.DateField):
    input_formats = DATE_FORMATS
    default_error_messages = {"invalid": "Enter a real date, like 27/03/1998."}
    widget = forms.TextInput({"placeholder": "DD/MM/YYYY"})


class _Pounds(forms.DecimalField):
    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(re.sub(r"^\s*£|,(?=\d{3})", "", value or ""))


def _choice(label: str, options: tuple[str, ...]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Please choose"), *((each, each) for each in options)])


def _yes_or_no(label: str) -> forms.TypedChoiceField:
    choices = [("yes", "Yes"), ("no", "No")]
    return forms.TypedChoiceField(label=label, choices=choices, coerce="yes".__eq__, widget=forms.RadioSelect)


class Step(DatedForm):
    title: ClassVar[str]
    advice: ClassVar[str]

    def __init__(self, data: Any = None, *, today: date = date.max, initial: Any = None, born: date = date.min) -> None:
        super().__init__(data, today=today, initial=initial)
        self.born = born
        for field in self.fields.values():
            field.error_messages["required"] = "We need this to open your claim."

    def clean(self) -> None:
        for name, value in list(self.cleaned_data.items()):
            if isinstance(value, date) and value > self.today:
                self.add_error(name, "This date can’t be in the future.")


class Policyholder(Step):
    title = "About you"
    advice = "Your policy number is at the top of your schedule, and in every email that we send you."

    policy_number = _Digits("HM[0-9]{7}", "Policy number", "It is HM and seven digits.")
    phone = forms.CharField(label="Phone number", max_length=80, help_text="Outside the UK, start with +.")
    full_name = forms.CharField(max_length=80)
    date_of_birth = _Date()
    email = forms.EmailField(label="Email address")
    street_address = forms.CharField(max_length=80)
    town = forms.CharField(label="Town or city", max_length=80)
    postcode = forms.CharField(max_length=80)

    def clean_date_of_birth(self) -> date:
        born: date = self.cleaned_data["date_of_birth"]
        if born.year < FIRST_YEAR or (born <= self.today and age_on(self.today, born) < ADULT_AGE):
            raise forms.ValidationError(f"Check the year. A policyholder is {ADULT_AGE} or over.")
        return born

    def clean_phone(self) -> str:
        return compact(tidy_phone(self.cleaned_data["phone"]))

    def clean_postcode(self) -> str:
        return tidy_postcode(compact(self.cleaned_data["postcode"]))


class Incident(Step):
    title = "What happened"
    advice = "Make your home safe first, and keep anything that was damaged until we have settled your claim."

    incident_type = _choice("Type of incident", INCIDENTS)
    room = _choice("Room most affected", ROOMS)
    incident_date = _Date(label="Date of incident")
    incident_time = forms.TimeField(
        label="Time of incident",
        input_formats=("%H:%M", "%H.%M", "%H:%M:%S", "%I:%M %p", "%I:%M%p"),
        widget=forms.TextInput({"placeholder": "HH:MM, 24-hour clock"}),
        error_messages={"invalid": "Enter a time, like 18:45."},
    )
    description = forms.CharField(max_length=500, widget=forms.Textarea({"rows": 2}))
    witness_name = forms.CharField(label="Name of a witness", max_length=80)
    anyone_at_home = _yes_or_no("Was anyone at home?")
    home_habitable = _yes_or_no("Is your home still habitable?")

    def clean_incident_date(self) -> date:
        day: date = self.cleaned_data["incident_date"]
        if day < self.born:
            raise forms.ValidationError("This is before your date of birth.")
        return day


class Loss(Step):
    title = "Your loss"
    advice = "Claim what it would cost to buy the item new today. We take off your excess when we settle."

    item = forms.CharField(label="Item lost or damaged", max_length=80)
    make_and_model = forms.CharField(max_length=80)
    purchase_year = forms.IntegerField(label="Year of purchase", min_value=FIRST_YEAR, widget=forms.TextInput)
    amount_claimed = _Pounds(label="Amount claimed (£)", min_value=1, max_value=100_000, decimal_places=2)
    has_receipt = _yes_or_no("Do you have the receipt?")
    settlement = _choice("Preferred settlement", SETTLEMENTS)
    sort_code = _Digits("[0-9]{6}", "Sort code", "It has six digits.")
    account_number = _Digits("[0-9]{8}", "Account number", "It has eight digits.")

    def clean_purchase_year(self) -> int:
        if (year := int(self.cleaned_data["purchase_year"])) > self.today.year:
            raise forms.ValidationError("This year can’t be in the future.")
        return year


STEPS: tuple[type[Step], ...] = (Policyholder, Incident, Loss)


class PolicyForm(SiteForm):
    policy_number = text_field("Policy number", "Enter your policy number.", max_length=40)
    postcode = text_field("Postcode", "Enter the postcode of the insured home.", max_length=40)


class QuoteForm(SiteForm):
    supplier = text_field("Supplier", "Enter the supplier’s name.", max_length=80)
    quote_number = text_field("Quote number", "Enter the number on the quote.", max_length=20)
    total = _Pounds(label="Total, with delivery (£)", min_value=1, max_value=100_000, decimal_places=2)


class WithdrawalForm(SiteForm):
    reason = _choice("Reason", REASONS)
    reference = text_field("Type the claim’s reference to confirm", "Enter the reference.", max_length=20)

    def __init__(self, data: Any, *, reference: str) -> None:
        super().__init__(data)
        self.expected = reference

    def clean_reference(self) -> str:
        if compact(self.cleaned_data["reference"]) != compact(self.expected):
            raise forms.ValidationError("That isn’t this claim’s reference.")
        return self.expected
