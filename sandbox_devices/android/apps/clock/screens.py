from datetime import time, timedelta
from itertools import pairwise
from math import ceil
from typing import ClassVar
from zoneinfo import ZoneInfo

from sandbox_devices.android.apps.clock.timekeeping import DAYS, Alarm, Stopwatch, Timepieces, Timer, reading
from sandbox_devices.android.sdk import FormScreen, Phone, Screen

TABS = {"Alarm": "alarm-clock", "Clock": "clock-4", "Timer": "hourglass", "Stopwatch": "timer"}
CITIES = {"New York": "America/New_York", "Nairobi": "Africa/Nairobi", "Tokyo": "Asia/Tokyo"}
SNOOZE = timedelta(minutes=10)


def _switch_on(phone: Phone, alarm: Alarm) -> None:
    alarm.switch_on(now := phone.episode.now)
    assert alarm.rings_at
    hours, minutes = divmod(ceil((alarm.rings_at - now).total_seconds() / 60), 60)
    phone.toast(f"Alarm set for {hours} h {minutes} min from now")


class ClockTabs(Screen):
    tab: str = "Alarm"
    digits: str = ""  # keyed in for a timer, as HHMMSS

    @property
    def keyed(self) -> list[int]:
        return [int(self.digits.zfill(6)[start : start + 2]) for start in (0, 2, 4)]

    def context(self, phone: Phone) -> dict[str, object]:
        kept, now = phone.package.read(Timepieces), phone.episode.time
        left = ceil(kept.timer.length - kept.timer.seconds(now))
        laps = enumerate(pairwise([0, *kept.stopwatch.laps]), 1)
        return {
            **dict(kept),
            "tabs": TABS,
            "new_alarm": AlarmEditor(),
            "cities": {name: f"{phone.episode.now.astimezone(ZoneInfo(zone)):%H:%M}" for name, zone in CITIES.items()},
            "keys": [*"123456789", "00", "0"],
            "left": reading(left),
            "is_up": left <= 0,
            "percent": 100 * max(left, 0) // max(kept.timer.length, 1),
            "elapsed": reading(kept.stopwatch.seconds(now)),
            "laps": [(number, reading(end - start), reading(end)) for number, (start, end) in laps][::-1],
        }

    def edit_alarm(self, phone: Phone, index: int) -> None:
        alarm = phone.package.read(Timepieces).alarms[index]
        hour, minute = f"{alarm.at:%H %M}".split()
        phone.open(AlarmEditor(index=index, hour=hour, minute=minute, days=alarm.days, label=alarm.label))

    def toggle_alarm(self, phone: Phone, index: int) -> None:
        with phone.package.changing(Timepieces) as kept:
            if kept.alarms[index].rings_at:
                kept.alarms[index].rings_at = None
            else:
                _switch_on(phone, kept.alarms[index])

    def snooze(self, phone: Phone, index: int) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.alarms[index].rings_at = phone.episode.now + SNOOZE
        phone.toast("Snoozing for 10 minutes")

    def dismiss(self, phone: Phone, index: int) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.alarms[index].rings_at = None
            if kept.alarms[index].days:
                kept.alarms[index].switch_on(phone.episode.now)

    def press(self, phone: Phone, key: str) -> None:
        self.digits = (self.digits + key).lstrip("0")[:6]

    def erase(self, phone: Phone) -> None:
        self.digits = self.digits[:-1]

    def start_timer(self, phone: Phone) -> None:
        hours, minutes, seconds = self.keyed
        self.digits = ""
        with phone.package.changing(Timepieces) as kept:
            kept.timer = Timer(length=3600 * hours + 60 * minutes + seconds, running_since=phone.episode.time)

    def toggle_timer(self, phone: Phone) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.timer.toggle(phone.episode.time)

    def add_minute(self, phone: Phone) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.timer.length = max(kept.timer.length, int(kept.timer.seconds(phone.episode.time))) + 60

    def delete_timer(self, phone: Phone) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.timer = Timer()

    def toggle_stopwatch(self, phone: Phone) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.stopwatch.toggle(phone.episode.time)

    def lap(self, phone: Phone) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.stopwatch.laps.append(kept.stopwatch.seconds(phone.episode.time))

    def reset_stopwatch(self, phone: Phone) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.stopwatch = Stopwatch()


class AlarmEditor(FormScreen):
    is_overlay = True
    week: ClassVar = DAYS

    index: int | None = None  # None for a new alarm
    hour: str = ""
    minute: str = ""
    days: list[int] = []
    label: str = ""

    def accept(self, phone: Phone) -> None:
        try:
            at = time(int(self.hour), int(self.minute or 0))
        except (ValueError, OverflowError):
            self.error = "Enter an hour from 0 to 23 and a minute from 0 to 59"
            return
        self.delete(phone)
        with phone.package.changing(Timepieces) as kept:
            kept.alarms.append(alarm := Alarm(at=at, days=self.days, label=self.label.strip()))
            kept.alarms.sort(key=lambda each: each.at)
            _switch_on(phone, alarm)

    def delete(self, phone: Phone) -> None:
        with phone.package.changing(Timepieces) as kept:
            kept.alarms = [alarm for index, alarm in enumerate(kept.alarms) if index != self.index]
        phone.close()
