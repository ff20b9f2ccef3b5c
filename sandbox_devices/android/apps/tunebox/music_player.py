from typing import Any, NamedTuple

from device_bridge.android.groups import Group
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.system.permission_dialog import request_permissions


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


class MusicPlayer(Screen):
    is_dark = True

    position: int = 0
    is_playing: bool = False

    def context(self, phone: Phone) -> dict[str, Any]:
        return {"songs": MIX, "current": MIX[self.position]}

    def play(self, phone: Phone, position: int) -> None:
        self.position, self.is_playing = position % len(MIX), True

    def identify(self, phone: Phone) -> None:
        request_permissions(phone, Group.MICROPHONE)

    def on_permissions(self, phone: Phone) -> None:
        if phone.use(Group.MICROPHONE):
            song = phone.episode.seed.choice("tunebox/overheard", MIX)
            phone.toast(f"That’s {song.title} by {song.artist}")
        else:
            phone.toast("Tunebox needs the microphone to name a song")
