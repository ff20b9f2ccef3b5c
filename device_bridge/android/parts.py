"""Names the parts of an Android device that a task can read. A permission `Group` is such a part too."""

from enum import StrEnum

from device_bridge.android.groups import Group
from device_bridge.android.state import SHARED_STORAGE, AndroidState
from device_bridge.backend import Job

AndroidJob = Job[AndroidState]

BROWSER = "com.android.chrome"  # shows a task's sandbox page


class Part(StrEnum):
    FIRST_RUN = "first run"
    """The task's apps start with their storage cleared."""
    REPORTS = "reports"
    """The task's apps are native test apps, which keep a report file."""
    SECRETS = "secrets"
    """The task's apps are given the job's `secrets`, in their private storage."""
    LABELS = "labels"
    """The answer names whichever third-party apps the device has."""
    GRANT_HISTORY = "grant history"
    OPS = "app-ops"
    ADMINS = "device admins"
    LAUNCHES = "launches"
    WINDOWS = "windows"
    WINDOW_HISTORY = "window history"
    RECENTS = "recents"
    """The task reads whether Clear all was used, and whether the launcher ends on its home screen."""
    UNEVEN_SPLIT = "uneven split"
    APP_PAIRS = "app pairs"
    PLAYBACK = "playback"
    """The plan's `video` is encoded and put on the device. With `WINDOW_HISTORY`, its playback is polled too."""
    LOCATION_HISTORY = "location history"
    """The plan's `accesses` are the packages that used location, by minutes before the start."""
    PICTURES = "pictures"
    CONTACTS = "contacts"
    """The plan's `name` is a contact for the agent to create."""


def has(job: AndroidJob, *parts: Part) -> bool:
    return any(part in job.needs.reads for part in parts)


def groups(job: AndroidJob) -> list[Group]:
    return [group for group in Group if group in job.needs.reads]


def video_file(job: AndroidJob) -> str:
    return next(path for path in job.wanted.files if path.endswith(f"/{job.plan['video']}"))


def start_file(package: str) -> str:
    return f"{SHARED_STORAGE}/Android/data/{package}/files/start.json"


def report_file(package: str) -> str:
    return f"{SHARED_STORAGE}/Android/data/{package}/files/report.json"
