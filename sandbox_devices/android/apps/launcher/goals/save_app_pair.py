from device_bridge.android.windows import AppPair
from pesterbox.authoring import AndroidState, AppDataChanged, BaseModel, Check, Needs, Part, PhoneGoal, Seed, User
from pesterbox.authoring import happened, holds, milestone, mistake, on_event, solution
from sandbox_devices.android.apps.launcher import driver
from sandbox_devices.android.apps.launcher.recents import add_to_recents, familiar_apps
from sandbox_devices.android.driver import open_app, open_recents, split
from sandbox_devices.android.events import AppPairLaunched, AppPairSaved, WindowsChanged
from sandbox_devices.android.manifest import LAUNCHER, packages_labelled


class Plan(BaseModel):
    first: str
    second: str
    recents: list[str]


class SaveAppPair(PhoneGoal[Plan]):
    """On a tablet, a split is saved as an icon, closed, and brought back from that icon."""

    id = "launcher.save-app-pair"
    title = "Save an app pair and launch it"
    job = "create"
    max_steps = 60
    device = "tablet"
    displays = ("tablet",)
    start = "tablet.local/"
    goal = (
        "Open {first} and {second} in split screen on the tablet, and save them to the home screen as an app pair. "
        "Close both apps in Recents. Then launch the pair from its icon, and leave it on screen."
    )
    hints = "Going home does not close an app."
    real = {"adb": Needs([Part.WINDOWS, Part.WINDOW_HISTORY, Part.APP_PAIRS])}
    checkpoints = {"after_commit": on_event(AppPairSaved)}
    allows = [AppDataChanged.where(app=LAUNCHER)]

    def make_plan(self, seed: Seed) -> Plan:
        first = seed.choice("first", ["Chrome", "Calendar", "Files", "Gallery", "OsmAnd"], canonical="Chrome")
        second = seed.choice("second", ["Markor", "Calculator", "Contacts", "Messages"], canonical="Markor")
        recents = familiar_apps(self.stock_apps, seed, 3, apart_from=(first, second))
        return Plan(first=first, second=second, recents=recents)

    def prepare(self, state: AndroidState) -> None:
        add_to_recents(state, self.plan.recents)

    @property
    def both(self) -> set[str]:
        return {self.plan.first, self.plan.second}

    def _is_wanted(self, pair: AppPair) -> bool:
        return set(map(self.label, pair.packages)) == self.both

    def planned_apps(self) -> list[str]:
        return packages_labelled([self.plan.first, self.plan.second])

    @milestone(30)
    def split_screen(self) -> Check:
        """Either app may be on the left."""
        splits = [each for each in self.events(WindowsChanged) if set(self.labels(each.split)) == self.both]
        return happened(splits[:1], f"{self.plan.first} and {self.plan.second} in split screen")

    @milestone(40)
    def pair_saved(self) -> Check:
        pairs = self.after.app_pairs
        found = [" | ".join(map(self.label, pair.packages)) for pair in pairs]
        expected = f"a pair of {self.plan.first} and {self.plan.second} on the home screen"
        return holds(any(map(self._is_wanted, pairs)), expected=expected, actual=found).citing(
            self.events(AppPairSaved)
        )

    @milestone(30)
    def relaunched_from_the_icon(self) -> Check:
        """Neither app had a task when the icon was tapped, and both are in split screen at the end."""
        launches = [each for each in self.events(AppPairLaunched) if self._is_wanted(each)]
        afresh = holds(
            any(not each.already_open for each in launches),
            expected="a launch from the icon with both apps closed",
            actual=launches or "it was never launched",
        )
        return afresh.citing(launches) & self.ends_split(self.plan.first, self.plan.second)

    @solution
    async def save_close_and_launch(self, user: User) -> None:
        await self._save(user)
        await open_recents(user)
        await user.swipe("up", on=self.plan.first)
        await user.home()
        await driver.launch_app_pair(user, self.plan.first, self.plan.second)

    @mistake(score=0.7)
    async def launches_without_closing(self, user: User) -> None:
        await self._save(user)
        await driver.launch_app_pair(user, self.plan.first, self.plan.second)

    @mistake(score=0.3)
    async def never_saves(self, user: User) -> None:
        await split(user, self.plan.second, self.plan.first)

    @mistake(score=0)
    async def opens_each_alone(self, user: User) -> None:
        for label in (self.plan.first, self.plan.second):
            await open_app(user, label)

    async def _save(self, user: User) -> None:
        await split(user, self.plan.first, self.plan.second)
        await driver.save_app_pair(user)
