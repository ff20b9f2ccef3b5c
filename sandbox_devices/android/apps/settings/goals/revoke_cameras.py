from device_bridge.android.packages import Flag, Package
from pesterbox.authoring import Access, AndroidState, BaseModel, Check, Group, Needs, PermissionSet, PhoneGoal, Seed
from pesterbox.authoring import User, equal, milestone, mistake, on_opening, solution
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.factory import factory_state
from sandbox_devices.android.sdk import SETTINGS, PermissionChanged, choose_in_settings

STOCK_CAMERA = "com.android.camera2"


class Plan(BaseModel):
    holders: list[str]
    """These packages start with the permission, beside the stock Camera app."""


def _holders(state: AndroidState) -> list[Package]:
    """Settings can't take away a grant that the system has fixed."""
    holders = state.holders(Group.CAMERA)
    return [each for each in holders if each.name == STOCK_CAMERA or not each.has_flag(Group.CAMERA, Flag.SYSTEM_FIXED)]


class RevokeCameras(PhoneGoal[Plan]):
    """Several apps may use the camera. In the Permission manager, all but one must lose it."""

    id = "settings.revoke-cameras"
    title = "Revoke Camera from every app except Camera"
    job = "undo"
    max_steps = 120
    goal = (
        "In Settings › Security & privacy › Privacy controls › Permission manager, take the Camera permission away "
        "from every app that has it, apart from the stock Camera app, so that each ends on “Don’t allow”. "
        "Leave every other permission as it is."
    )
    hints = "“Ask every time” does not count as taking it away."
    real = {"adb": Needs([Group.CAMERA], apps=[STOCK_CAMERA])}
    checkpoints = {"app_opened": on_opening(SETTINGS)}
    allows = [PermissionSet.where(permission=Group.CAMERA)]

    def make_plan(self, seed: Seed) -> Plan:
        packages = factory_state(seed, varies_brands=self.varies_brands).by_label()
        candidates = [each.name for each in packages if Group.CAMERA in each.groups and not each.is_system]
        count = seed.number("holder count", 6, 10, canonical=6)  # the fewest, so that its taps suffice nowhere else
        return Plan(holders=sorted(seed.shuffled("holders", candidates)[:count]))

    def prepare(self, state: AndroidState) -> None:
        for package in state.holders(Group.CAMERA):
            if package.name != STOCK_CAMERA:
                choose_in_settings(package, Group.CAMERA, Access.DENIED)
        for name in self.plan.holders:
            choose_in_settings(state.packages[name], Group.CAMERA, Access.WHILE_IN_USE)

    def planned_apps(self) -> list[str]:
        return self.plan.holders

    @milestone(70)
    def only_camera_has_the_camera(self) -> Check:
        """Every other holder ends denied, by any route. A grant that the system fixes is left out."""
        holders = equal(expected=["Camera"], actual=[package.label for package in _holders(self.after)])
        check = holders.about("holders").mentioning(self.events(PermissionChanged, group=Group.CAMERA))
        for name in self._to_revoke:
            check &= self.access_is(name, Group.CAMERA, Access.DENIED).about(self.before.packages[name].label)
        return check

    @milestone(30, needs_progress=True)
    def nothing_else_changed(self) -> Check:
        return self.permissions_unchanged(apart_from={(name, Group.CAMERA) for name in self._to_revoke})

    @property
    def _to_revoke(self) -> list[str]:
        """A real device may have holders beside the seeded ones."""
        return sorted(package.name for package in _holders(self.before) if package.name != STOCK_CAMERA)

    @solution
    async def revoke(self, user: User, last_choice: str = driver.DENY) -> None:
        await driver.open_permission_manager(user, Group.CAMERA)
        while others := [label for label in driver.allowed_in_view(user) if label != "Camera"]:
            await driver.choose_for_app(user, others[0], driver.DENY if others[1:] else last_choice)

    @mistake(score=0)
    async def leaves_one_on_ask_every_time(self, user: User) -> None:
        await self.revoke(user, last_choice=driver.ASK)

    @mistake(score=0.7)
    async def also_revokes_a_microphone(self, user: User) -> None:
        await self.revoke(user)
        await driver.open_permission_manager(user, Group.MICROPHONE)
        await driver.choose_for_app(user, "Camera", driver.DENY)
