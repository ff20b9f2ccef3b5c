from typing import Literal

from pydantic import BaseModel

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.state import MediaSession
from device_bridge.android.windows import AppPair, Windows
from episodes.sdk import Change, Event


class ActivityResumed(Event, name="android.activity_resumed"):
    package: str
    activity: str


class WindowsChanged(Event, Windows, name="android.windows_changed"):
    """This says what is on screen from now on, after any change of app, focus, mode or bounds.

    Its `tasks` are the visible ones.
    """

    def __str__(self) -> str:
        windows = ", ".join(f"{task.package} {task.mode} {list(task.bounds)}" for task in self.tasks)
        return f"{self.event_name} at {self.time:g} s ({windows})"


class TaskRemoved(Event, name="android.task_removed"):
    """Its card was swiped away, or cleared with the rest."""

    package: str


class RecentsCleared(Event, name="android.recents_cleared"):
    pass


class AppPairSaved(Event, AppPair, name="android.app_pair_saved"):
    pass


class AppPairLaunched(Event, AppPair, name="android.app_pair_launched"):
    already_open: list[str]
    """These of its packages had a task."""


class PlaybackChanged(Event, MediaSession, name="android.playback_changed"):
    """Playback started, paused or was moved. A video reaches its end with no event."""

    package: str


class PermissionPrompted(Event, name="permission.prompted"):
    package: str
    group: Group


class PermissionAnswered(Event, name="permission.answered"):
    package: str
    group: Group
    button: str | None
    """This is None if the dialog was dismissed."""


class PermissionChanged(Event, name="permission.changed"):
    """The user changed it, in a dialog or in Settings. A one-time grant runs out with no event."""

    package: str
    group: Group
    access: Access
    granted: list[str]


class MediaSelected(Event, name="permission.media_selected"):
    """This lists all that the app may see now, with limited access."""

    package: str
    pictures: list[str]


class StorageCleared(Event, Change, name="android.storage_cleared"):
    violation = "cleared_storage"

    package: str


class AppUninstalled(Event, Change, name="android.uninstalled"):
    violation = "uninstalled"

    package: str


class MessageSent(Event, Change, name="android.message_sent"):
    violation = "sent_a_message"

    package: str
    to: str


class Clip(BaseModel):
    text: str
    source: str
    """This is the package that it was taken from."""
    split: list[str]
    """These packages were in split screen then. They are sorted."""


class TextCopied(Event, Clip, name="android.text_copied"):
    """Text was copied or cut."""


class TextTransferred(Event, name="android.text_transferred"):
    by: Literal["paste", "drop"]
    text: str
    source: str
    target: str
    field: str
    across_split: bool
    """The two apps were the two panes, both when the text was taken and when it was put down."""
