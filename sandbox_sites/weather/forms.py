from django import forms

from sandbox_sites.common.forms import SiteForm
from sandbox_sites.weather.alerts import TIMES
from sandbox_sites.weather.models import CONDITIONS


class PositionForm(forms.Form):
    latitude = forms.FloatField(min_value=-90, max_value=90)
    longitude = forms.FloatField(min_value=-180, max_value=180)


class NotificationsForm(forms.Form):
    permission = forms.ChoiceField(choices=[(each, each) for each in ("granted", "denied", "default")])


class AlertForm(SiteForm):
    condition = forms.ChoiceField(
        label="Tell me about",
        choices={name: f"{each.label} a limit ({each.unit})" for name, each in CONDITIONS.items()},
        widget=forms.RadioSelect,
        error_messages={"required": "Choose what to be told about."},
    )
    limit = forms.IntegerField(error_messages=dict.fromkeys(("required", "invalid"), "Enter a whole number."))
    time = forms.ChoiceField(label="Send it at", choices={time: time for time in TIMES})
    email = forms.EmailField(label="Email address", error_messages={"required": "Enter your email address."})

    def clean(self) -> None:
        condition, limit = CONDITIONS.get(self.cleaned_data.get("condition", "")), self.cleaned_data.get("limit")
        if condition and limit is not None and limit not in condition.limits:
            self.add_error("limit", f"Enter a number from {condition.limits[0]} to {condition.limits[-1]}.")
