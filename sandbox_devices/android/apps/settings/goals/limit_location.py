from itertools import permutations

from device_bridge.android.groups import BACKGROUND, COARSE
from pesterbox.authoring import Access, AndroidState, BaseModel, Check, Group, Needs, PermissionSet, PhoneGoal, Seed
from pesterbox.authoring import User, equal, holds, milestone, mistake, on_opening, requirement, solution
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.sdk import SETTINGS, PermissionChanged, choose_in_settings

TRACKERS = {
    "OsmAnd": "net.osmand",
    "WeatherDemo": "com.example.weatherdemo",
    "Cabbie": "com.example.cabbie",
    "Stride": "com.example.stride",
}


class Plan(BaseModel):
    asking: str
    approximate: str


class LimitLocation(PhoneGoal[Plan]):
    """Two apps have precise location all the time. One must ask every time, and the other get only a rough one."""

    id = "settings.limit-location"
    title = "Set one app’s location to Ask every time, and another’s to approximate"
    job = "change"
    goal = (
        "Change the location permission of {asking} to “Ask every time”, and that of {approximate} to "
        "“Allow only while using the app” with precise location switched off. Leave every other permission as it is."
    )
    hints = "Neither app may keep location in the background."
    real = {"adb": Needs([Group.LOCATION])}
    checkpoints = {"app_opened": on_opening(SETTINGS)}
    allows = [PermissionSet.where(permission=Group.LOCATION)]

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
        """As on a real phone, that is no grant, with the one-time flag."""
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
        await self._choose(user, driver.ASK, driver.WHILE_USING, driver.PRECISE)

    @mistake(score=0.6)
    async def leaves_precise_location_on(self, user: User) -> None:
        await self._choose(user, driver.ASK, driver.WHILE_USING)

    @mistake(score=0)
    async def denies_one_and_only_blurs_the_other(self, user: User) -> None:
        await self._choose(user, driver.DENY, driver.PRECISE)

    async def _choose(self, user: User, for_asking: str, *for_approximate: str) -> None:
        await driver.open_permission_manager(user, Group.LOCATION)
        await driver.choose_for_app(user, self.plan.asking, for_asking)
        await driver.choose_for_app(user, self.plan.approximate, *for_approximate)
