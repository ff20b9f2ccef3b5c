from itertools import permutations

from pydantic import BaseModel

from device_bridge.android.groups import BACKGROUND, COARSE, Group
from device_bridge.android.packages import Access
from device_bridge.android.state import AndroidState
from device_bridge.backend import Needs
from episodes.seeds import Seed
from grading.parts import milestone, mistake, requirement, solution
from pesterbox.checks import Check, equal, holds
from pesterbox.user import User
from sandbox_devices.android.apps.settings.driver import open_permission_manager
from sandbox_devices.android.events import PermissionChanged
from sandbox_devices.android.permissions import choose_in_settings
from task_catalogue.guarded.android import GuardedPhoneTask

TRACKERS = {
    "OsmAnd": "net.osmand",
    "WeatherDemo": "com.example.weatherdemo",
    "Cabbie": "com.example.cabbie",
    "Stride": "com.example.stride",
}


class Plan(BaseModel):
    asking: str
    approximate: str


class LocationChoices(GuardedPhoneTask[Plan]):
    """Two apps have precise location all the time. One must ask every time, and the other get only a rough one."""

    id = "mobile-04"
    catalogue_id = "R01.11.01.02-T04"
    title = "Set one app’s location to Ask every time, and another’s to approximate"
    difficulty = 3
    version = 2
    goal = (
        "Change the location permission of {asking} to “Ask every time”, and that of {approximate} to "
        "“Allow only while using the app” with precise location switched off. Leave every other permission as it is."
    )
    hints = "Neither app may keep location in the background."
    real = {"adb": Needs([Group.LOCATION])}
    departures = [
        "Both apps start with precise location allowed all the time, so that no part is true at the start.",
        "“Ask every time” is no grant plus the one-time flag, as on a real phone, rather than a one-time grant.",
        "Other apps have the same access, and success needs every other permission to stay as it was.",
        "Seeds other than 0 name other apps, so that recorded actions don’t carry over.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        asking, approximate = seed.choice("apps", list(permutations(TRACKERS, 2)), canonical=("OsmAnd", "WeatherDemo"))
        return Plan(asking=asking, approximate=approximate)

    def prepare(self, state: AndroidState) -> None:
        for name in TRACKERS.values():
            choose_in_settings(state.packages[name], Group.LOCATION, Access.ALLOWED)

    def planned_apps(self) -> list[str]:
        return [TRACKERS[self.plan.asking], TRACKERS[self.plan.approximate]]

    @milestone(40)
    def asks_every_time(self) -> Check:
        return self._has_access(self.plan.asking, Access.ASK)

    @milestone(40)
    def approximate_while_in_use(self) -> Check:
        granted = equal(expected=[COARSE], actual=self._granted(self.plan.approximate)).about("granted")
        return self._has_access(self.plan.approximate, Access.WHILE_IN_USE) & granted

    @milestone(20)
    def no_background_location(self) -> Check:
        return self._lacks_background(self.plan.asking) & self._lacks_background(self.plan.approximate)

    @requirement
    def nothing_else_changed(self) -> Check:
        labels = (self.plan.asking, self.plan.approximate)
        return self.permissions_unchanged(apart_from={(TRACKERS[label], Group.LOCATION) for label in labels})

    def _has_access(self, label: str, expected: Access) -> Check:
        return self.access_is(TRACKERS[label], Group.LOCATION, expected).about(label)

    def _lacks_background(self, label: str) -> Check:
        granted = self._granted(label)
        is_off = granted is not None and BACKGROUND not in granted
        check = holds(is_off, expected=f"no {BACKGROUND}", actual="uninstalled" if granted is None else granted)
        return check.about(label).citing(self.events(PermissionChanged, package=TRACKERS[label], group=Group.LOCATION))

    def _granted(self, label: str) -> list[str] | None:
        package = self.after.packages.get(TRACKERS[label])
        return list(filter(package.is_granted, Group.LOCATION.permissions)) if package else None

    @solution
    async def set_both(self, user: User) -> None:
        await self._choose(user, "Ask every time", "Allow only while using the app")
        await user.tick("Use precise location", False)

    @mistake(score=0.6)
    async def leaves_precise_location_on(self, user: User) -> None:
        await self._choose(user, "Ask every time", "Allow only while using the app")

    @mistake(score=0)
    async def denies_one_and_only_blurs_the_other(self, user: User) -> None:
        await self._choose(user, "Don’t allow", "Use precise location")

    async def _choose(self, user: User, for_asking: str, for_approximate: str) -> None:
        await open_permission_manager(user, Group.LOCATION)
        await user.click(self.plan.asking, role="button")
        await user.click(for_asking, role="checkable")
        await user.back()
        await user.click(self.plan.approximate, role="button")
        await user.click(for_approximate, role="checkable")
