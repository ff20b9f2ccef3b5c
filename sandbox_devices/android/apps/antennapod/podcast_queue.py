from typing import NamedTuple

from sandbox_devices.android.sdk import AskingScreen, Phone


class Podcast(NamedTuple):
    title: str
    show: str
    minutes: int
    icon: str
    hue: int


QUEUE = (
    Podcast("Why bridges hum", "Load Bearing", 42, "construction", 60),
    Podcast("The moons nobody named", "Night Shift Sky", 35, "telescope", 280),
    Podcast("Overwintering dahlias", "The Potting Shed", 24, "sprout", 145),
    Podcast("A short history of the queue", "Footnotes", 51, "scroll-text", 25),
    Podcast("What a pension really costs", "Small Change", 29, "coins", 200),
    Podcast("The lighthouse that moved", "Load Bearing", 38, "construction", 60),
    Podcast("Meteors for beginners", "Night Shift Sky", 31, "telescope", 280),
)


class PodcastQueue(AskingScreen):
    refusal = "Allow Nearby devices to find speakers"

    heard: dict[str, float] = {}  # seconds of each episode, up to when it was last paused
    playing: str = ""
    playing_since: float = 0
    is_on_speaker: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        return {"queue": [(each, min(int(self._heard(phone, each.title) / 60), each.minutes)) for each in QUEUE]}

    def toggle(self, phone: Phone, title: str) -> None:
        if self.playing:
            self.heard[self.playing] = self._heard(phone, self.playing)
        self.playing, self.playing_since = "" if title == self.playing else title, phone.episode.time

    def on_allowed(self, phone: Phone) -> None:
        self.is_on_speaker = not self.is_on_speaker

    def _heard(self, phone: Phone, title: str) -> float:
        return self.heard.get(title, 0) + (phone.episode.time - self.playing_since if title == self.playing else 0)
