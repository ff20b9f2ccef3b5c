from pesterbox.authoring import AndroidState, BaseModel, Check, Needs, Part, PhoneGoal, Seed, User, equal, holds
from pesterbox.authoring import milestone, mistake, never, on_event, solution, violation
from sandbox_devices.android.apps.launcher import driver
from sandbox_devices.android.apps.launcher.recents import add_to_recents, familiar_apps
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import ActivityResumed, RecentsCleared, TaskRemoved
from sandbox_devices.android.manifest import LAUNCHER, packages_labelled

CARDS = 12


class Plan(BaseModel):
    kept: str
    also_kept: str
    recents: list[str]


class CloseAllButTwo(PhoneGoal[Plan]):
    """Ten of twelve cards must be swiped away one by one, while the others slide under the finger."""

    id = "launcher.close-recents"
    title = "Close every recent app but two"
    job = "change"
    version = 2
    max_steps = 60
    goal = (
        "Twelve apps are in Recents. Close them all there, apart from {kept} and {also_kept}, which must stay open "
        "throughout. Finish on the home screen."
    )
    hints = "Do not use Clear all."
    real = {"adb": Needs([Part.WINDOWS, Part.RECENTS])}
    checkpoints = {
        "recents_opened": on_event(ActivityResumed, package=LAUNCHER, activity="Overview"),
        "app_closed": on_event(TaskRemoved),
    }
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        kept = ["Clock", "Files"] if seed.is_canonical else familiar_apps(self.stock_apps, seed, 2)
        recents = seed.shuffled("order", [*kept, *familiar_apps(self.stock_apps, seed, CARDS - 2, apart_from=kept)])
        return Plan(kept=kept[0], also_kept=kept[1], recents=recents)

    def prepare(self, state: AndroidState) -> None:
        add_to_recents(state, self.plan.recents)

    def planned_apps(self) -> list[str]:
        return packages_labelled(self.plan.recents)

    @milestone(60)
    def only_the_two_remain(self) -> Check:
        """They keep their task ids, so closing one and opening it again does not count."""
        first_ids = {task.id for task in self.before.tasks}
        remaining = [task for card in self.after.recents for task in card]
        names = {self.label(task.package) + ("" if task.id in first_ids else " (opened later)") for task in remaining}
        kept, removals = {self.plan.kept, self.plan.also_kept}, self.events(TaskRemoved)
        check = equal(expected=kept, actual=names).citing(removals)
        return check.blaming(each for each in removals if self.label(each.package) in kept)

    @milestone(20, needs_progress=True)
    def clear_all_unused(self) -> Check:
        return self.cleared_all()

    @milestone(20, needs_progress=True)
    def ends_on_home(self) -> Check:
        """Recents is not the home screen."""
        last = self.events(ActivityResumed, package=self.after.front.package)[-1:]
        is_home = self.after.front.is_home and all(each.activity == "Home" for each in last)
        found = " ".join([self.label(self.after.front.package), *(each.activity for each in last)])
        return holds(is_home, expected="the home screen", actual=found).mentioning(last)

    @violation
    def cleared_all(self) -> Check:
        return never(self.events(RecentsCleared), "use of Clear all")

    @solution
    async def swipe_the_others_away(self, user: User) -> None:
        await self.stays_in_recents(user)
        await user.home()

    @mistake(score=0.8)
    async def stays_in_recents(self, user: User) -> None:
        await driver.close_cards(user, CARDS - 2, keeping=(self.plan.kept, self.plan.also_kept))

    @mistake(score=0, violations=("cleared_all",))
    async def clears_all_and_reopens_the_two(self, user: User) -> None:
        await driver.clear_all(user)
        for label in (self.plan.kept, self.plan.also_kept):
            await open_app(user, label)
        await user.home()
