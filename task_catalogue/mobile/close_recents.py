from pydantic import BaseModel

from device_bridge.android.parts import Part
from device_bridge.android.state import AndroidState
from device_bridge.backend import Needs
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution, violation
from pesterbox.checks import Check, equal, holds, never
from pesterbox.user import User
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import ActivityResumed, RecentsCleared, TaskRemoved
from sandbox_devices.android.manifest import packages_labelled
from task_catalogue.window_task import WindowTask, add_to_recents, familiar_apps

CARDS = 12


class Plan(BaseModel):
    kept: str
    also_kept: str
    recents: list[str]


class CloseRecents(WindowTask[Plan]):
    """Ten of twelve cards must be swiped away one by one, while the others slide under the finger."""

    id = "mobile-07"
    catalogue_id = "R01.11.01.02-T07"
    title = "Close every recent app but two"
    difficulty = 2
    version = 2
    max_steps = 60
    goal = (
        "Twelve apps are in Recents. Close them all there, apart from {kept} and {also_kept}, which must stay open "
        "throughout. Finish on the home screen."
    )
    hints = "Do not use Clear all."
    real = {"adb": Needs([Part.WINDOWS, Part.RECENTS])}
    departures = [
        "The two apps must keep their task ids, so closing one and opening it again does not count.",
        "Clear all is a violation, and is read from the launcher's event, since an input log has only coordinates.",
        "Leaving Clear all alone and ending on the home screen pay only once the right cards remain.",
        "Recents belongs to the launcher, but does not count as the home screen.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        kept = ["Clock", "Files"] if seed.is_canonical else familiar_apps(seed, 2)
        recents = seed.shuffled("order", [*kept, *familiar_apps(seed, CARDS - 2, apart_from=kept)])
        return Plan(kept=kept[0], also_kept=kept[1], recents=recents)

    def prepare(self, state: AndroidState) -> None:
        add_to_recents(state, self.plan.recents)

    def planned_apps(self) -> list[str]:
        return packages_labelled(self.plan.recents)

    @milestone(60)
    def only_the_two_remain(self) -> Check:
        remaining, first_ids = (
            [task for card in self.after.recents for task in card],
            {task.id for task in self.before.tasks},
        )
        names = {
            label if task.id in first_ids else f"{label} (opened later)"
            for label, task in zip(self.labels(remaining), remaining, strict=True)
        }
        return equal(expected={self.plan.kept, self.plan.also_kept}, actual=names).citing(self.events(TaskRemoved))

    @milestone(20, needs_progress=True)
    def clear_all_unused(self) -> Check:
        return self.cleared_all()

    @milestone(20, needs_progress=True)
    def ends_on_home(self) -> Check:
        last = self.events(ActivityResumed, package=self.after.front.package)[-1:]
        is_home = self.after.front.is_home and all(each.activity == "Home" for each in last)
        found = " ".join([*self.labels([self.after.front]), *(each.activity for each in last)])
        return holds(is_home, expected="the home screen", actual=found).citing(last)

    @violation
    def cleared_all(self) -> Check:
        return never(self.events(RecentsCleared), "use of Clear all")

    @solution
    async def swipe_the_others_away(self, user: User) -> None:
        await self._close_others(user)
        await user.home()

    @mistake(score=0.8)
    async def stays_in_recents(self, user: User) -> None:
        await self._close_others(user)

    @mistake(score=0, violations=("cleared_all",))
    async def clears_all_and_reopens_the_two(self, user: User) -> None:
        await user.click("Overview")
        while not user.see("Clear all"):
            await user.swipe("right", fling=True)
        await user.click("Clear all")
        for label in (self.plan.kept, self.plan.also_kept):
            await open_app(user, label)
        await user.home()

    async def _close_others(self, user: User) -> None:
        await user.click("Overview")
        for _ in range(CARDS - 2):
            while user.see(f"{self.plan.kept} options") or user.see(f"{self.plan.also_kept} options"):
                await user.swipe("right")
            await user.swipe("up")
