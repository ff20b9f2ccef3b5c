from dataclasses import replace

from sandbox_devices.android.events import WindowsChanged
from pesterbox.authoring import unmended
from pesterbox.authoring import AndroidState, BaseModel, Check, Needs, Part, PhoneGoal, Seed, User, milestone, mistake
from pesterbox.authoring import on_event, solution
from sandbox_devices.android.apps.launcher.recents import add_to_recents, familiar_apps
from sandbox_devices.android.driver import DIVIDER, drag_to, split
from sandbox_devices.android.events import ActivityResumed
from sandbox_devices.android.manifest import LAUNCHER, packages_labelled

TOP_APPS = ("OsmAnd", "Calendar", "Gallery", "Markor", "WeatherDemo")
BOTTOM_APPS = ("Chrome", "Contacts", "Files", "Messages")


class Plan(BaseModel):
    top: str
    bottom: str
    least: int
    most: int
    recents: list[str]


class SplitUnevenly(PhoneGoal[Plan]):
    """A split opens at half and half, and its divider rests at only three heights."""

    id = "launcher.split-unevenly"
    title = "Split the screen, with one app on top at a given height"
    job = "change"
    goal = (
        "Put {bottom} and {top} in split screen, with {top} on top. Then drag the divider so that {top} takes up "
        "{least}% to {most}% of the screen's height, and leave it so."
    )
    hints = "Split screen starts from Recents."
    real = {"adb": Needs([Part.WINDOWS, Part.UNEVEN_SPLIT])}
    checkpoints = {"recents_opened": on_event(ActivityResumed, package=LAUNCHER, activity="Overview")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        top = seed.choice("top", TOP_APPS, canonical="OsmAnd")
        bottom = seed.choice("bottom", BOTTOM_APPS, canonical="Chrome")
        least = 60 if seed.is_canonical else seed.choice("height", [60, 25])
        others = familiar_apps(self.stock_apps, seed, 2, apart_from=(top, bottom))
        recents = seed.shuffled("order", [top, bottom, *others])
        return Plan(top=top, bottom=bottom, least=least, most=least + 12, recents=recents)

    def prepare(self, state: AndroidState) -> None:
        add_to_recents(state, self.plan.recents)

    def planned_apps(self) -> list[str]:
        return packages_labelled([self.plan.top, self.plan.bottom])

    @milestone(40)
    def both_in_split_screen(self) -> Check:
        return self.ends_split(self.plan.top, self.plan.bottom)

    @milestone(20)
    def right_app_on_top(self) -> Check:
        """It pays only with both apps in the split."""
        top, bottom = self.plan.top, self.plan.bottom
        check = self.on_screen(self.labels(self.after.split) == [top, bottom], f"{top} above {bottom}")
        swapped = unmended(self.events(WindowsChanged), lambda each: self.labels(each.split) == [bottom, top])
        return check.blaming(swapped)

    @milestone(40)
    def height_in_range(self) -> Check:
        """The divider snaps to about 31, 50 and 68%, so one stop is in range. The right app must be on top."""
        top, least, most = self.plan.top, self.plan.least, self.plan.most
        expected = f"{top} on top, at {least}% to {most}% of the height"
        if not self.right_app_on_top().passed:
            return self.on_screen(False, expected)
        percent = 100 * self.after.split[0].bounds.height / self.after.display[1]
        return replace(self.on_screen(least <= percent <= most, expected), actual=f"{percent:.1f}%")

    @solution
    async def split_and_drag(self, user: User) -> None:
        await self._arrange(user, self.plan.top, self.plan.bottom)

    @mistake(score=0.6)
    async def leaves_it_at_half(self, user: User) -> None:
        await split(user, self.plan.top, self.plan.bottom)

    @mistake(score=0.4)
    async def puts_the_other_app_on_top(self, user: User) -> None:
        await self._arrange(user, self.plan.bottom, self.plan.top)

    @mistake(score=0)
    async def drags_to_the_edge(self, user: User) -> None:
        await split(user, self.plan.top, self.plan.bottom)
        await drag_to(user, DIVIDER, y=0.97)

    async def _arrange(self, user: User, top: str, bottom: str) -> None:
        await split(user, top, bottom)
        await drag_to(user, DIVIDER, y=(self.plan.least + self.plan.most) / 200)
