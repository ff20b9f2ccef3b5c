from collections.abc import Callable
from itertools import permutations

from device_bridge.ios.windows import Window, slide_over, split_view
from pesterbox.authoring import unmended
from pesterbox.authoring import BaseModel, Check, IPadGoal, Needs, Seed, User, equal, holds, milestone, mistake
from pesterbox.authoring import on_event, solution
from sandbox_devices.ios import driver
from sandbox_devices.ios.events import WindowsArranged
from sandbox_devices.ios.manifest import all_apps

CANONICAL = ("Safari", "Notes", "Files")
NARROWEST, WIDEST = 0.45, 0.55


class Plan(BaseModel):
    left: str
    right: str
    floating: str


class ArrangeThreeApps(IPadGoal[Plan]):
    """Three apps must be on an iPad's screen at once, each in its own place."""

    id = "ipad.arrange-three-apps"
    title = "Arrange Split View and Slide Over on an iPad"
    job = "change"
    real = {"simctl": Needs(reads=["windows"])}
    goal = (
        "On this iPad, put {left} and {right} in Split View at 50/50, with {left} on the left, and add {floating} as a "
        "Slide Over window on the right. Leave all three on screen."
    )
    hints = (
        "Use the three dots at the top of a window, or drag an app from the Dock, which a short swipe up from the "
        "bottom edge brings up."
    )
    checkpoints = {"app_opened": on_event(WindowsArranged)}  # the first window is the first arrangement
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        left, right, floating = seed.choice("places", list(permutations(CANONICAL)), canonical=CANONICAL)
        return Plan(left=left, right=right, floating=floating)

    def planned_apps(self) -> list[str]:
        return [app.bundle_id for app in all_apps().values() if app.name in CANONICAL]

    @property
    def panes(self) -> tuple[Window, ...]:
        return self._panes_in(self.after.windows)

    def name_of(self, window: Window) -> str:
        return self.after.apps.get(window.bundle_id, window.bundle_id)

    @milestone(40)
    def both_apps_in_split_view(self) -> Check:
        """Only the windows' frames at the end count."""
        both = {self.plan.left, self.plan.right}
        check = equal(expected=both, actual=set(map(self.name_of, self.panes))).about("in Split View")
        return self._blamed(check, lambda windows: not both.issuperset(map(self.name_of, self._panes_in(windows))))

    @milestone(30)
    def even_and_in_order(self) -> Check:
        """Each pane has 45-55% of the width."""
        order = equal(expected=[self.plan.left, self.plan.right], actual=list(map(self.name_of, self.panes)))
        shares = [pane.width / self.after.display[0] for pane in self.panes]
        widths = holds(
            all(NARROWEST <= share <= WIDEST for share in shares),
            expected=f"{NARROWEST:.0%} to {WIDEST:.0%} each",
            actual=[f"{share:.0%}" for share in shares],
        )
        swapped = [self.plan.right, self.plan.left]
        order = self._blamed(order, lambda windows: list(map(self.name_of, self._panes_in(windows))) == swapped)
        return order.about("from the left") & widths.about("widths")

    @milestone(30)
    def third_app_slides_over_on_the_right(self) -> Check:
        expected = f"{self.plan.floating} on the right"
        check = equal(expected=expected, actual=self._floating_in(self.after.windows)).about("in Slide Over")
        return self._blamed(check, lambda windows: self._floating_in(windows) not in (None, expected))

    def _panes_in(self, windows: list[Window]) -> tuple[Window, ...]:
        return split_view(windows, self.after.display) or ()

    def _floating_in(self, windows: list[Window]) -> str | None:
        window = slide_over(windows, self.after.display)
        return f"{self.name_of(window)} on the {window.side(self.after.display)}" if window else None

    def _blamed(self, check: Check, is_wrong: Callable[[list[Window]], bool]) -> Check:
        arrangements = self.events(WindowsArranged)
        return check.mentioning(arrangements[-1:]).blaming(unmended(arrangements, lambda each: is_wrong(each.windows)))

    @solution
    async def split_by_menu_and_drag_from_the_dock(self, user: User) -> None:
        await driver.split_view(user, self.plan.left, self.plan.right)
        await driver.drag_from_dock(user, self.plan.floating, 0.5)

    @mistake(score=0.7)
    async def swaps_the_panes(self, user: User) -> None:
        await driver.split_view(user, self.plan.right, self.plan.left)
        await driver.drag_from_dock(user, self.plan.floating, 0.5)

    @mistake(score=0.4)
    async def leaves_it_uneven_and_floats_on_the_left(self, user: User) -> None:
        await self.split_by_menu_and_drag_from_the_dock(user)
        await driver.drag_window(user, self.plan.floating, (200, 40))
        await driver.drag_divider(user, (800, 400))

    @mistake(score=0)
    async def drops_the_third_app_on_a_pane(self, user: User) -> None:
        await driver.split_view(user, self.plan.left, self.plan.right)
        await driver.drag_from_dock(user, self.plan.floating, 0.85)
