from datetime import timedelta

from sandbox_devices.android.apps.calendar.screens import Appointment, CalendarMonth, Diary
from sandbox_devices.android.sdk import AndroidState, App, Group, Op, Seed

TITLES = ("Site briefing", "Dentist", "Survey at Weir View", "Team catch-up", "Boiler service", "First aid course")


def install(state: AndroidState, seed: Seed) -> None:
    stream, midnight = seed.stream("android/calendar"), seed.start.replace(hour=0, minute=0)
    days = [0, *stream.sample(range(-9, 21), len(TITLES) - 1)]
    appointments = [
        Appointment(title=title, start=midnight + timedelta(days=day, hours=stream.randrange(9, 17)))
        for title, day in zip(TITLES, days, strict=True)
    ]
    state.packages[APP.package].write(Diary(appointments=appointments))


APP = App(
    package="com.android.calendar",
    label="Calendar",
    icon="calendar-days",
    hue=220,
    main=CalendarMonth,
    permissions=["READ_CALENDAR", "WRITE_CALENDAR", "READ_CONTACTS", "POST_NOTIFICATIONS"],
    is_system=True,
    granted_by_default=[Group.CALENDAR, Group.CONTACTS],
    install=install,
    special_access=[Op.OVERLAY],
)
