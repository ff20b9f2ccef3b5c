"""Provides Reminders, Calendar and Clock."""

from datetime import timedelta
from functools import partial

from django.utils.dateformat import format as format_date

from sandbox_devices.ios.apps.organisers import reminders
from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Section

_APPOINTMENTS = ("Stand-up", "Swimming", "Book club", "Dentist", "Lunch at the Corn Exchange", "Five-a-side", "Market")
_ALARMS = {"6:45 AM": "Weekdays", "8:30 AM": "Weekends", "10:15 PM": "Wind down"}
_HOURS_AHEAD = {"London": 0, "Nairobi": 3, "Tokyo": 9, "Lima": -5}


class Agenda(ListScreen):
    prompt, prompt_icon = "New Event Today", "circle-plus"

    def items(self, device: Ios) -> list[Section]:
        sections = []
        for ahead, title in enumerate(device.episode.seed.shuffled("ios/agenda", _APPOINTMENTS)):
            added = [Row(each, value="all-day") for each in device.read("events") if not ahead]
            day = format_date(device.episode.now + timedelta(days=ahead), "l – M j")
            sections.append(Section([*added, Row(title, value=f"{len(title) % 6 + 1}:30 PM")], day))
        return sections

    def submit(self, device: Ios) -> None:
        if title := self.take_entry():
            device.append("events", title)


class Clocks(ListScreen):
    def items(self, device: Ios) -> list[Section]:
        now, set_alarms = device.episode.now, device.read("alarms")
        cities = [
            Row(city, subtitle=f"{hours:+} HRS", value=format_date(now + timedelta(hours=hours), "g:i A"))
            for city, hours in _HOURS_AHEAD.items()
        ]
        alarms = [
            Row(time, partial(Ios.toggle, key="alarms", value=time), subtitle=label, switch=time in set_alarms)
            for time, label in _ALARMS.items()
        ]
        return [Section(cities, "World Clock"), Section(alarms, "Alarms")]


APPS = [
    reminders.APP,
    App(
        bundle_id="com.apple.mobilecal",
        name="Calendar",
        icon="calendar-days",
        background="#fff",
        ink="#ff3b30",
        tint="#ff3b30",
        main=Agenda,
    ),
    App(
        bundle_id="com.apple.mobiletimer",
        name="Clock",
        icon="clock-10",
        background="radial-gradient(closest-side, #fff 82%, #111 84%)",
        ink="#111",
        main=Clocks,
    ),
]
