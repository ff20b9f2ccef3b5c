from typing import NamedTuple

from sandbox_devices.android.apps.tunebox.playlists import PlaylistList
from sandbox_devices.android.sdk import AskingScreen, Phone


class Song(NamedTuple):
    title: str
    artist: str
    hue: int


MIX = (
    Song("Paper Harbour", "The Low Lanterns", 330),
    Song("Sodium Light", "Marlo Venn", 55),
    Song("Half Past Autumn", "Juniper Static", 150),
    Song("Tidewater Radio", "Okapi Club", 230),
    Song("Slow Comet", "Ines Halloway", 290),
)


class MusicPlayer(AskingScreen):
    is_dark = True
    refusal = "Tunebox needs the microphone to name a song"

    position: int = 0
    is_playing: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        return {"songs": MIX, "current": MIX[self.position], "playlists": PlaylistList()}

    def play(self, phone: Phone, position: int) -> None:
        self.position, self.is_playing = position % len(MIX), True

    def on_allowed(self, phone: Phone) -> None:
        song = phone.episode.seed.choice("tunebox/overheard", MIX)
        phone.toast(f"That’s {song.title} by {song.artist}")
