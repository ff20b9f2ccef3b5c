from datetime import date
from typing import Any

from django import forms

from episodes.sdk import Episode
from sandbox_sites.common.forms import DATE_FORMATS, DatedForm, text_field
from sandbox_sites.venue.hires import free_hours
from sandbox_sites.venue.models import Hire
from sandbox_sites.venue.rooms import DAYS_AHEAD, HOURS, Room, possible_starts


class DayForm(DatedForm):
    day = forms.DateField(
        label="Date",
        input_formats=DATE_FORMATS,
        widget=forms.DateInput({"placeholder": "DD/MM/YYYY", "autocomplete": "off"}, format="%d/%m/%Y"),
        error_messages=dict.fromkeys(("required", "invalid"), "Enter a date as DD/MM/YYYY."),
    )

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not 0 < (day - self.today).days <= DAYS_AHEAD:
            raise forms.ValidationError(f"We let rooms from tomorrow to {DAYS_AHEAD} days ahead.")
        return day


class TimeForm(DayForm):
    """It asks when a room is wanted, and refuses a time at which it is not free. Given a hire, it moves that."""

    start = forms.TypedChoiceField(label="Start time", choices={hour: f"{hour:02}:00" for hour in HOURS}, coerce=int)

    def __init__(self, *args: Any, episode: Episode, room: Room, moved: Hire | None = None, **options: Any) -> None:
        super().__init__(*args, today=episode.now.date(), **options)
        self.episode, self.room, self.moved = episode, room, moved

    def clean(self) -> None:
        if self.errors:
            return
        wanted, moved = self.cleaned_data, self.moved
        free = free_hours(self.episode, self.room, wanted["day"], apart_from=moved.reference if moved else "")
        if wanted["start"] not in possible_starts(free, moved.hours if moved else wanted["hours"]):
            self.add_error("start", "The room isn’t free for all of that time. Check the diary.")


class HireForm(TimeForm):
    hours = forms.IntegerField(min_value=1, max_value=len(HOURS), initial=1)
    guests = forms.IntegerField(label="Number of people", min_value=1)
    purpose = text_field("What is it for?", "Tell us what the room is for.", max_length=60)

    def clean_guests(self) -> int:
        if (guests := int(self.cleaned_data["guests"])) > self.room.seats:
            raise forms.ValidationError(f"This room seats {self.room.seats}.")
        return guests
