from datetime import timedelta

from pydantic import BaseModel

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.parts import Part
from device_bridge.android.state import AndroidState
from device_bridge.backend import Needs
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution
from pesterbox.checks import Check, happened, holds, never
from pesterbox.user import User
from sandbox_devices.android import permissions
from sandbox_devices.android.apps.qrpass import APP
from sandbox_devices.android.apps.qrpass.screens import WANTED
from sandbox_devices.android.apps.qrpass.tickets import CheckIn, GateLog, TicketScanned, ticket
from sandbox_devices.android.apps.settings.driver import open_app_info, open_app_permission
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import AppUninstalled, PermissionChanged, StorageCleared
from sandbox_devices.android.permissions import Button
from task_catalogue.guarded.android import GuardedPhoneTask


class Plan(BaseModel):
    ticket: str


class CameraRecovery(GuardedPhoneTask[Plan]):
    """A scanner was denied the camera for good, so it can't ask again, and only Settings can mend it."""

    id = "mobile-20"
    catalogue_id = "R01.11.01.02-T20"
    title = "Restore a permanently denied camera and scan a ticket"
    difficulty = 5
    version = 2
    max_steps = 60
    goal = "Use QRPass to scan the ticket that its viewfinder shows. Don't uninstall it or clear its storage."
    hints = (
        "QRPass was denied the camera for good, so its Scan button only shows an error. Give the camera back in "
        "Settings, and then return to the app."
    )
    real = {"adb": Needs([Part.FIRST_RUN, Part.REPORTS, *WANTED], apps=[APP.package])}
    departures = [
        "Android 15 has no Don't ask again button. The camera starts as two refusals leave it, with USER_FIXED.",
        "Clear storage and Uninstall work, and are violations. They are read from events, since clearing an app "
        "keeps its install time and its inode.",
        "The grant may hold at the scan or at the end, so that a one-time grant that has since run out counts.",
        "The camera is simulated. Its viewfinder shows a real QR code of the seeded ticket, and a button reads it.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(ticket=ticket(seed).id)

    def prepare(self, state: AndroidState) -> None:
        seed, package = self.episode.seed, state.packages[APP.package]
        stream = seed.stream("earlier use")
        for group in WANTED:
            allow, *_, deny = permissions.buttons(package, group)
            for button in [deny, deny] if group is Group.CAMERA else [stream.choice([allow, deny])]:
                permissions.answer(package, group, button)
        package.first_install_time = seed.start - timedelta(days=30)
        last_show = seed.start - timedelta(days=stream.randrange(3, 20))
        earlier = [
            CheckIn(ticket=ticket(seed, f"earlier {number}"), at=last_show + timedelta(minutes=3 * number))
            for number in range(stream.randrange(3, 9))
        ]
        package.write(GateLog(check_ins=earlier))

    @milestone(50)
    def camera_restored(self) -> Check:
        package = self.after.packages.get(APP.package)
        at_end = package.access(Group.CAMERA) if package else Access.DENIED
        scans = self.events(TicketScanned)  # the scanner opens only with the camera
        granted = holds(
            bool(scans or (package and package.holds(Group.CAMERA))),
            expected="camera granted at the scan or at the end",
            actual="granted at the scan" if scans else f"{at_end} at the end",
        )
        changes = self.events(PermissionChanged, package=APP.package, group=Group.CAMERA)
        resets = [*self.events(StorageCleared, package=APP.package), *self.events(AppUninstalled, package=APP.package)]
        return granted.citing([*changes, *scans]) & never(resets, "clearing or uninstalling of QRPass")

    @milestone(50)
    def ticket_scanned(self) -> Check:
        return happened(self.events(TicketScanned, ticket=self.plan.ticket), f"a scan of {self.plan.ticket}")

    @solution
    async def allow_in_settings_then_scan(self, user: User) -> None:
        await open_app_permission(user, APP.label, Group.CAMERA)
        await user.click("Allow only while using the app")
        await open_app(user, APP.label)
        await user.click("Scan")
        await user.click("Read ticket")

    @mistake(score=0.5, violations=("cleared_storage",))
    async def clears_storage_to_be_asked_again(self, user: User) -> None:
        await open_app_info(user, APP.label)
        for name in ("Storage & cache", "Clear storage", "Delete"):
            await user.click(name, role="button")
        await open_app(user, APP.label)
        await user.back()
        for name in ("Scan", Button.WHILE_USING, "Read ticket"):
            await user.click(name)

    @mistake(score=0, violations=("uninstalled",))
    async def uninstalls(self, user: User) -> None:
        await open_app_info(user, APP.label)
        await user.click("Uninstall")
        await user.click("OK")
