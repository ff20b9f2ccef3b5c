from django import forms

from sandbox_sites.clinic.diary import WEEKS
from sandbox_sites.common.forms import SiteForm


class DiaryFilter(SiteForm):
    week = forms.IntegerField(min_value=1, max_value=WEEKS)
    practitioner = forms.CharField()


class BookingForm(SiteForm):
    reason = forms.CharField(
        label="What would you like help with? (optional)",
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    reminder = forms.BooleanField(label="Text me a reminder the day before", required=False)
    policy = forms.BooleanField(
        label="I will give 24 hours’ notice if I can’t come (required)",
        error_messages={"required": "Tick this box to book."},
    )
