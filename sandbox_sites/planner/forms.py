from datetime import date
from typing import Any

from django import forms

from sandbox_sites.common.forms import SiteForm


class PlanForm(SiteForm):
    title = forms.CharField(label="New plan", max_length=80, error_messages={"required": "Say what you plan to do."})

    def __init__(self, *args: Any, days: list[date], **options: Any) -> None:
        super().__init__(*args, **options)
        choices = [(day.isoformat(), f"{day:%A}") for day in days]
        self.fields["day"] = forms.TypedChoiceField(choices=choices, coerce=date.fromisoformat)
