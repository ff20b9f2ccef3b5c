import random

from pesterbox.wording import minutes_and_seconds
from sandbox_devices.android.apps.audio_recorder.library import Clip, ClipRecorded, Library
from sandbox_devices.android.sdk import AskingScreen, Confirmation, Group, Phone, request_permissions

ASKS_FOR = (Group.MICROPHONE, Group.LOCATION, Group.NOTIFICATIONS)
BARS_A_SECOND = 6
BARS_IN_VIEW = 48


class Recorder(AskingScreen):
    recording_since: float | None = None
    playing: Clip | None = None
    playing_since: float = 0

    def on_start(self, phone: Phone) -> None:
        if not phone.package.read(Library).has_asked:
            phone.package.write(Library(has_asked=True))
            seed = phone.episode.seed
            request_permissions(phone, *(ASKS_FOR if seed.is_canonical else seed.shuffled("recorder/asks", ASKS_FOR)))

    def context(self, phone: Phone) -> dict[str, object]:
        played = phone.episode.time - self.playing_since
        playing = self.playing if self.playing and played < self.playing.seconds else None
        seconds = played if playing else 0
        if self.recording_since is not None:
            seconds = phone.episode.time - self.recording_since
        return {
            "clips": phone.package.read(Library).clips,
            "is_recording": self.recording_since is not None,
            "playing": playing,
            "timer": minutes_and_seconds(seconds),
            "bars": _waveform(seconds),
            "tags_place": phone.package.holds(Group.LOCATION),
            "notifies": phone.package.holds(Group.NOTIFICATIONS),
        }

    def on_permissions(self, phone: Phone) -> None:
        if self.wanted and not phone.package.holds(self.wanted):
            phone.toast(f"{self.wanted} permission is needed. You can allow it in Settings.")
        self.wanted = None

    def record(self, phone: Phone) -> None:
        if phone.use(Group.MICROPHONE):
            self.recording_since, self.playing = phone.episode.time, None
        else:
            self.ask(phone, Group.MICROPHONE)

    def stop(self, phone: Phone) -> None:
        if self.recording_since is not None:
            _keep_clip(phone, round(phone.episode.time - self.recording_since, 1))
        self.recording_since = self.playing = None

    def on_leave(self, phone: Phone) -> None:
        self.stop(phone)

    def play(self, phone: Phone, clip: Clip) -> None:
        self.playing, self.playing_since = clip, phone.episode.time

    def delete(self, phone: Phone, clip: Clip) -> None:
        self.playing = None
        message = f"{clip.title} will be deleted for good."
        phone.open(DeleteClip(clip=clip, title="Delete recording?", message=message, button="Delete"))


class DeleteClip(Confirmation):
    clip: Clip

    def confirm(self, phone: Phone) -> None:
        with phone.package.changing(Library) as library:
            library.clips = [clip for clip in library.clips if clip != self.clip]


def _keep_clip(phone: Phone, seconds: float) -> None:
    with phone.package.changing(Library) as library:
        library.recorded += 1
        title, place = f"Recording {library.recorded}", "Mill Lane" if phone.use(Group.LOCATION) else ""
        library.clips.insert(0, Clip(title=title, made=phone.episode.now, seconds=seconds, place=place))
    phone.log(ClipRecorded(title=title, seconds=seconds))
    phone.toast(f"{title} saved")


def _waveform(seconds: float) -> list[int]:
    """Returns the heights of the latest bars. Each keeps its height as it moves left."""
    end = int(seconds * BARS_A_SECOND)
    return [
        round(random.Random(bar).triangular(6, 130, 30)) if bar >= 0 else 3 for bar in range(end - BARS_IN_VIEW, end)
    ]
