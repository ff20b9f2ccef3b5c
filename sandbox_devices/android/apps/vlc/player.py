import re
from collections.abc import Iterable
from functools import partial
from pathlib import PurePosixPath

from device_bridge.android.slides import Video
from device_bridge.android.state import MediaSession
from pesterbox.wording import minutes_and_seconds
from sandbox_devices.android.apps.vlc import videos
from sandbox_devices.android.sdk import AndroidState, Menu, Phone, PlaybackChanged, Prompt, Row, Screen, UserData
from sandbox_devices.android.system.pip_window import enter_pip
from sandbox_devices.offers import Gesture

VLC = "org.videolan.vlc"
SEEK_BAR_MARGIN = 24
SEEK_BAR_STEPS = 40


class Preferences(UserData):
    home_enters_pip: bool = False


def player_for(state: AndroidState, path: str) -> "VideoPlayer | None":
    video = videos.read(state, path)
    return VideoPlayer(name=PurePosixPath(path).name, video=video) if video else None


class VideoPlayer(Screen):
    is_dark = True

    name: str
    video: Video

    def context(self, phone: Phone) -> dict[str, object]:
        position, duration = self._position(phone), self.video.duration
        return {
            "video": self.video,
            "slide": self.video.slide_at(position),
            "position": minutes_and_seconds(position),
            "duration": minutes_and_seconds(duration),
            "percent": f"{100 * position / duration:.1f}",
            "steps": [duration * (step + 0.5) // SEEK_BAR_STEPS for step in range(SEEK_BAR_STEPS)],
            "controls": self._controls(phone, 10, "rotate-ccw", "rotate-cw"),
            "menu": PlayerMenu(),
        }

    def pinned_actions(self, phone: Phone) -> list[Row]:
        return self._controls(phone, 30, "rewind", "fast-forward")

    def on_start(self, phone: Phone) -> None:
        self._play_from(phone, 0, is_playing=True)

    def on_leave(self, phone: Phone) -> None:
        if self._is_playing(phone):
            self.toggle(phone)

    def on_home(self, phone: Phone) -> None:
        if phone.package.read(Preferences).home_enters_pip and self._is_playing(phone):
            enter_pip(phone)

    def on_back(self, phone: Phone) -> None:
        phone.close()
        phone.state.media_sessions.pop(VLC, None)

    def toggle(self, phone: Phone) -> None:
        """Plays or pauses. At the end of the video, it starts again."""
        self._play_from(phone, self._position(phone) % self.video.duration, is_playing=not self._is_playing(phone))

    def seek(self, phone: Phone, position: float) -> None:
        self._play_from(phone, min(max(position, 0), self.video.duration), is_playing=self._is_playing(phone))

    def skip(self, phone: Phone, seconds: int) -> None:
        self.seek(phone, self._position(phone) + seconds)

    def scrub(self, phone: Phone, drag: Gesture) -> None:
        bounds = phone.task.bounds
        share = (drag.to_x - bounds.left - SEEK_BAR_MARGIN) / (bounds.width - 2 * SEEK_BAR_MARGIN)
        self.seek(phone, round(share * self.video.duration))

    def _controls(self, phone: Phone, seconds: int, back_icon: str, forward_icon: str) -> list[Row]:
        toggle = "Pause" if self._is_playing(phone) else "Play"
        return [
            Row(f"Rewind {seconds} seconds", effect=partial(self.skip, seconds=-seconds), icon=back_icon),
            Row(toggle, effect=self.toggle, icon=toggle.lower()),
            Row(f"Forward {seconds} seconds", effect=partial(self.skip, seconds=seconds), icon=forward_icon),
        ]

    def _position(self, phone: Phone) -> float:
        return phone.state.media_sessions[VLC].position_at(phone.episode.time)

    def _is_playing(self, phone: Phone) -> bool:
        return phone.state.media_sessions[VLC].state == "playing"

    def _play_from(self, phone: Phone, position: float, *, is_playing: bool) -> None:
        phone.state.media_sessions[VLC] = session = MediaSession(
            title=self.name,
            state="playing" if is_playing else "paused",
            position=position,
            updated=phone.episode.time,
            duration=self.video.duration,
        )
        phone.log(PlaybackChanged(package=VLC, **dict(session)))


class PlayerMenu(Menu):
    def entries(self, phone: Phone) -> Iterable[Row]:
        yield Row("Jump to time", effect=JumpToTime(title="Jump to time", label="Time", hint="As mm:ss"))
        yield Row("Pop-Up player", effect=enter_pip)


class JumpToTime(Prompt):
    def objection(self, phone: Phone, text: str) -> str:
        return "" if re.fullmatch(r"[0-9]{1,3}:[0-5][0-9]", text) else "Enter minutes and seconds, such as 02:30"

    def confirm(self, phone: Phone, text: str) -> None:
        minutes, seconds = map(int, text.split(":"))
        assert isinstance(phone.screen, VideoPlayer)
        phone.screen.seek(phone, 60 * minutes + seconds)
