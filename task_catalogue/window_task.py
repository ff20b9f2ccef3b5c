from collections.abc import Collection, Iterable

from device_bridge.android.state import AndroidState
from device_bridge.android.windows import AppTask
from episodes.seeds import Seed
from grading.task import P
from pesterbox.checks import Check, holds
from sandbox_devices.android.events import WindowsChanged
from sandbox_devices.android.manifest import LAUNCHER, all_apps, packages_labelled
from task_catalogue.guarded.android import GuardedPhoneTask


def familiar_apps(seed: Seed, count: int, apart_from: Collection[str] = ()) -> list[str]:
    """The labels of some apps that have been opened before, and so may be in Recents."""
    labels = (app.label for app in all_apps().values() if not app.is_new and app.package != LAUNCHER)
    return seed.shuffled("familiar apps", (label for label in labels if label not in apart_from))[:count]


def add_to_recents(state: AndroidState, labels: Iterable[str]) -> None:
    """The newest first."""
    for package in packages_labelled(labels):
        state.tasks.append(AppTask(id=len(state.tasks) + 1, package=package, bounds=state.front.bounds))


class WindowTask(GuardedPhoneTask[P]):
    """A task about what is on an Android screen, and where."""

    def labels(self, tasks: Iterable[AppTask]) -> list[str]:
        return [self.label(task.package) for task in tasks]

    def label(self, package: str) -> str:
        """A real device can show an app that it did not list at the start."""
        return self.before.packages[package].label if package in self.before.packages else package

    def on_screen(self, condition: bool, expected: str) -> Check:
        """A check of the windows at the end, which it quotes."""
        visible = self.after.visible
        found = [
            f"{label} {task.mode} at {list(task.bounds)}"
            for label, task in zip(self.labels(visible), visible, strict=True)
        ]
        return holds(condition, expected=expected, actual=found).citing(self.events(WindowsChanged)[-1:])

    def ends_split(self, *labels: str) -> Check:
        """In either order."""
        is_split = set(self.labels(self.after.split)) == set(labels)
        return self.on_screen(is_split, f"{' and '.join(labels)} in split screen")
