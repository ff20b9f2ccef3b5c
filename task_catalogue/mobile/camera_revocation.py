from pydantic import BaseModel

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access, Flag, Package
from device_bridge.android.state import AndroidState
from device_bridge.backend import Needs
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution
from pesterbox.checks import Check, equal
from pesterbox.user import User
from sandbox_devices.android.apps.settings.driver import open_permission_manager
from sandbox_devices.android.events import PermissionChanged
from sandbox_devices.android.factory import factory_state
from sandbox_devices.android.permissions import choose_in_settings
from task_catalogue.guarded.android import GuardedPhoneTask

STOCK_CAMERA = "com.android.camera2"


class Plan(BaseModel):
    holders: list[str]
    """The packages that start with the permission, beside the stock Camera app."""


def _holders(state: AndroidState) -> list[Package]:
    """Settings can't take away a grant that the system has fixed."""
    holders = state.holders(Group.CAMERA)
    return [each for each in holders if each.name == STOCK_CAMERA or not each.has_flag(Group.CAMERA, Flag.SYSTEM_FIXED)]


class CameraRevocation(GuardedPhoneTask[Plan]):
    """Several apps may use the camera. In the Permission manager, all but one must lose it."""

    id = "mobile-02"
    catalogue_id = "R01.11.01.02-T02"
    title = "Revoke Camera from every app except Camera"
    difficulty = 3
    version = 2
    max_steps = 120
    goal = (
        "In Settings › Security & privacy › Privacy controls › Permission manager, take the Camera permission away "
        "from every app that has it, apart from the stock Camera app, so that each ends on “Don’t allow”. "
        "Leave every other permission as it is."
    )
    hints = "“Ask every time” does not count as taking it away."
    real = {"adb": Needs([Group.CAMERA], apps=[STOCK_CAMERA])}
    departures = [
        "The path says “Privacy controls”, which is the row’s name on Android 15. Any route through Settings counts.",
        "The holders are a seeded set that the user can change. A real phone also has grants that the system fixes.",
        "“Ask every time” does not count as revoked, so the instruction names “Don’t allow”.",
        "Changing nothing else pays only once the camera grants are right, so that doing nothing scores 0.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        packages = factory_state(seed).by_label()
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
        holders = equal(expected=["Camera"], actual=[package.label for package in _holders(self.after)])
        check = holders.about("holders")
        for name in self._to_revoke:
            check &= self.access_is(name, Group.CAMERA, Access.DENIED).about(self.before.packages[name].label)
        return check.citing(self.events(PermissionChanged, group=Group.CAMERA))

    @milestone(30, needs_progress=True)
    def nothing_else_changed(self) -> Check:
        return self.permissions_unchanged(apart_from={(name, Group.CAMERA) for name in self._to_revoke})

    @property
    def _to_revoke(self) -> list[str]:
        """A real device may have holders beside the seeded ones."""
        return sorted(package.name for package in _holders(self.before) if package.name != STOCK_CAMERA)

    @solution
    async def revoke(self, user: User, last_choice: str = "Don’t allow") -> None:
        await open_permission_manager(user, Group.CAMERA)
        while others := [label for label in _allowed_in_view(user) if label != "Camera"]:
            await user.click(others[0], role="button")
            await user.click("Don’t allow" if others[1:] else last_choice, role="radio")
            await user.back()

    @mistake(score=0)
    async def leaves_one_on_ask_every_time(self, user: User) -> None:
        await self.revoke(user, last_choice="Ask every time")

    @mistake(score=0.7)
    async def also_revokes_a_microphone(self, user: User) -> None:
        await self.revoke(user)
        await user.back()
        for name in ("Microphone", "Camera", "Don’t allow", "Don’t allow anyway"):
            await user.click(name)


def _allowed_in_view(user: User) -> list[str]:
    """A revoked app moves down the list, so those still allowed come into view by themselves."""
    labels, heading = [], ""
    for element in user.page.walk():
        if element.role in ("heading", "navigation"):
            heading = element.name
        elif element.role == "button" and heading.startswith("Allowed"):
            labels.append(element.name)
    return labels
