from math import ceil

from pydantic import BaseModel

from pesterbox.wording import minutes_and_seconds
from sandbox_devices.android.sdk import AskingScreen, Phone


class FocusSession(BaseModel):
    minutes: int = 25
    started_at: float | None = None


class FocusTimer(AskingScreen):
    is_dark = True

    def context(self, phone: Phone) -> dict[str, object]:
        session = phone.package.read(FocusSession)
        whole = session.minutes * 60
        spent = 0 if session.started_at is None else phone.episode.time - session.started_at
        left = max(ceil(whole - spent), 0)
        return {
            "session": session,
            "lengths": (5, 15, 25, 50),
            "clock": minutes_and_seconds(left),
            "is_over": not left,
            "percent": 100 * left // whole,
        }

    def reset(self, phone: Phone, minutes: int) -> None:
        phone.package.write(FocusSession(minutes=minutes))

    def start(self, phone: Phone, minutes: int) -> None:
        phone.package.write(FocusSession(minutes=minutes, started_at=phone.episode.time))

    def on_allowed(self, phone: Phone) -> None:
        phone.toast("You’ll hear a chime when time is up")
