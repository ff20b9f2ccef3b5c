from collections.abc import Iterable
from dataclasses import dataclass

from device_bridge.android.windows import AppPair, AppTask
from sandbox_devices.android.apps.launcher.home import AppMenu
from sandbox_devices.android.events import AppPairSaved, RecentsCleared, TaskRemoved
from sandbox_devices.android.panes import Pane, preview_of
from sandbox_devices.android.sdk import Phone, Row, Screen, all_apps
from sandbox_devices.offers import Gesture

SWIPE_LENGTH = 120
"""A card springs back from a shorter swipe, unless it is flung."""
MAX_APP_PAIRS = 4


@dataclass(frozen=True)
class Card:
    tasks: list[AppTask]
    pictures: list[Pane]

    @property
    def title(self) -> str:
        return " | ".join(picture.app.label for picture in self.pictures)

    @property
    def halves(self) -> list[tuple[AppTask, Pane]]:
        return list(zip(self.tasks, self.pictures, strict=True))


class Overview(Screen):
    """Shows Recents. While an app is `staged`, a tap on a card picks the other half of a split."""

    previous: int  # the task that was in front
    staged: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        groups = ([task for task in group if task.package != self.staged] for group in phone.state.recents)
        cards = [Card(group, [preview_of(phone, task) for task in group]) for group in groups if group]
        return {"cards": cards, "staged": all_apps().get(self.staged), "has_actions": phone.profile.is_landscape}

    def choose(self, phone: Phone, task: AppTask) -> None:
        with phone.arranging() as windows:
            if self.staged:
                windows.split(phone.task_for(self.staged), task)
            else:
                windows.bring_forward(task)

    def swipe(self, phone: Phone, drag: Gesture, card: Card) -> None:
        if abs(drag.dy) < max(abs(drag.dx), 0 if drag.is_fling else SWIPE_LENGTH):
            return
        if drag.dy > 0:
            self.choose(phone, card.tasks[0])
            return
        _close(phone, card.tasks)
        if not phone.state.recents:
            phone.go_home()

    def clear_all(self, phone: Phone) -> None:
        phone.log(RecentsCleared())
        _close(phone, [task for group in phone.state.recents for task in group])
        phone.go_home()

    def show_menu(self, phone: Phone, task: AppTask) -> None:
        phone.open(CardMenu(package=task.package))

    def stage(self, phone: Phone, package: str) -> None:
        """Stages the app on a new screen, so that the cards start again from the newest."""
        phone.replace(Overview(previous=self.previous, staged=package))

    def save_pair(self, phone: Phone, tasks: list[AppTask]) -> None:
        first, second = tasks
        pair = AppPair(packages=(first.package, second.package), stop=phone.profile.stop_of(first.bounds))
        phone.go_home()
        if len(phone.state.app_pairs) == MAX_APP_PAIRS:
            phone.toast("No room on this home screen")
            return
        phone.state.app_pairs.append(pair)
        phone.log(AppPairSaved(**dict(pair)))

    def leave(self, phone: Phone) -> None:
        previous = next((task for task in phone.state.tasks if task.id == self.previous), phone.home)
        if previous.is_home:
            phone.go_home()
        else:
            phone.focus(previous)

    def on_back(self, phone: Phone) -> None:
        if self.staged:
            self.stage(phone, "")
        else:
            self.leave(phone)


class CardMenu(AppMenu):
    def entries(self, phone: Phone) -> Iterable[Row]:
        overview, group = phone.stack[-2], phone.state.group_of(phone.task_for(self.package))
        assert isinstance(overview, Overview)
        yield from super().entries(phone)
        yield Row("Split screen", effect=lambda phone: overview.stage(phone, self.package), icon="rows-2")
        if len(group) == 2:
            yield Row("Save app pair", effect=lambda phone: overview.save_pair(phone, group), icon="copy-plus")


def _close(phone: Phone, tasks: list[AppTask]) -> None:
    for task in tasks:
        phone.log(TaskRemoved(package=task.package))
        phone.force_stop(task.package)
        with phone.arranging() as windows:
            windows.remove(task)
