"""Computes alarms, timers and the stopwatch from the episode clock. Nothing ticks."""

from datetime import datetime, time, timedelta

from pydantic import BaseModel

from sandbox_devices.android.user_data import UserData

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Alarm(BaseModel):
    at: time
    days: list[int] = []  # the weekdays that it repeats on; Monday is 0
    label: str = ""
    rings_at: datetime | None = None  # None while the alarm is off

    def __str__(self) -> str:
        return f"{self.at:%H:%M} {self.label} ({self.repeats}, {'on' if self.rings_at else 'off'})"

    @property
    def repeats(self) -> str:
        return "Every day" if len(self.days) == len(DAYS) else ", ".join(DAYS[day][:3] for day in self.days) or "Once"

    def switch_on(self, now: datetime) -> None:
        times = (datetime.combine(now.date() + timedelta(days=days), self.at, now.tzinfo) for days in range(8))
        self.rings_at = next(each for each in times if each > now and (not self.days or each.weekday() in self.days))


class Counter(BaseModel):
    """Counts the seconds for which it has run."""

    banked: float = 0
    running_since: float | None = None

    @property
    def is_running(self) -> bool:
        return self.running_since is not None

    def seconds(self, now: float) -> float:
        return self.banked + (0 if self.running_since is None else now - self.running_since)

    def toggle(self, now: float) -> None:
        self.banked, self.running_since = self.seconds(now), None if self.is_running else now


class Timer(Counter):
    length: int = 0


class Stopwatch(Counter):
    laps: list[float] = []  # the reading at the end of each lap


class Timepieces(UserData):
    alarms: list[Alarm] = []
    timer: Timer = Timer()
    stopwatch: Stopwatch = Stopwatch()

    def watched(self) -> object:
        return [(alarm.at, alarm.days, alarm.label) for alarm in self.alarms]


def reading(seconds: float) -> str:
    """Formats a time as `04:05` or `1:04:05`, with a minus sign once it is overdue."""
    minutes, second = divmod(int(abs(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{'−' if seconds <= -1 else ''}{f'{hours}:' if hours else ''}{minute:02}:{second:02}"
