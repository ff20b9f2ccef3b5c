from datetime import datetime

from pydantic import BaseModel

from pesterbox.wording import minutes_and_seconds
from sandbox_devices.android.sdk import Event, UserData


class ClipRecorded(Event, name="recorder.clip_recorded"):
    title: str
    seconds: float


class Clip(BaseModel):
    title: str
    made: datetime
    seconds: float
    place: str = ""

    @property
    def length(self) -> str:
        return minutes_and_seconds(self.seconds)


class Library(UserData):
    clips: list[Clip] = []  # newest first
    recorded: int = 0
    """This counts deleted clips too, so that no title is used twice."""
    has_asked: bool = False

    def watched(self) -> object:
        return self.clips
