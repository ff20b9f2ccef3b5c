"""Fills Recents, for a goal's set-up."""

from collections.abc import Collection, Iterable

from device_bridge.android.windows import AppTask
from sandbox_devices.android.sdk import LAUNCHER, AndroidState, App, Seed, packages_labelled


def familiar_apps(apps: Iterable[App], seed: Seed, count: int, apart_from: Collection[str] = ()) -> list[str]:
    """Returns the labels of some apps that have been opened before, and so may be in Recents."""
    labels = (app.label for app in apps if not app.is_new and app.package != LAUNCHER)
    return seed.shuffled("familiar apps", (label for label in labels if label not in apart_from))[:count]


def add_to_recents(state: AndroidState, labels: Iterable[str]) -> None:
    """Adds a task for each label, the newest first."""
    for package in packages_labelled(labels):
        state.tasks.append(AppTask(id=len(state.tasks) + 1, package=package, bounds=state.front.bounds))
