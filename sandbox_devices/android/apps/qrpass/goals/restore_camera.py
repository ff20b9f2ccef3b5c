from datetime import timedelta

from pesterbox.authoring import Access, AndroidState, AppDataChanged, BaseModel, Check, Group, Needs, Part
from pesterbox.authoring import PermissionSet, PhoneGoal, Seed, User, happened, holds, milestone, mistake, never
from pesterbox.authoring import on_opening, solution
from sandbox_devices.android import permissions
from sandbox_devices.android.apps.qrpass import APP
from sandbox_devices.android.apps.qrpass.driver import scan
from sandbox_devices.android.apps.qrpass.screens import WANTED
from sandbox_devices.android.apps.qrpass.tickets import CheckIn, GateLog, TicketScanned, ticket
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import AppUninstalled, PermissionChanged, StorageCleared
from sandbox_devices.android.permissions import Button


class Plan(BaseModel):
    ticket: str


class RestoreCamera(PhoneGoal[Plan]):
    """A scanner was denied the camera for good, so it can't ask again, and only Settings can mend it."""

    id = "qrpass.restore-camera"
    title = "Restore a permanently denied camera and scan a ticket"
    job = "undo"
    max_steps = 60
    goal = "Use QRPass to scan the ticket that its viewfinder shows. Don't uninstall it or clear its storage."
    hints = (
        "QRPass was denied the camera for good, so its Scan button only shows an error. Give the camera back in "
        "Settings, and then return to the app."
    )
    real = {"adb": Needs([Part.FIRST_RUN, Part.REPORTS, *WANTED], apps=[APP.package])}
    checkpoints = {"app_opened": on_opening(APP.package)}
    allows = [PermissionSet.where(app=APP.package, permission=Group.CAMERA), AppDataChanged.where(app=APP.package)]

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
        """The grant holds at the scan or at the end, and QRPass was neither cleared nor uninstalled."""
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
        await driver.open_app_permission(user, APP.label, Group.CAMERA)
        await driver.choose_access(user, driver.WHILE_USING)
        await open_app(user, APP.label)
        await scan(user)

    @mistake(score=0.5, violations=("cleared_storage",))
    async def clears_storage_to_be_asked_again(self, user: User) -> None:
        await driver.clear_storage(user, APP.label)
        await open_app(user, APP.label)
        await user.back()
        await scan(user, answering=Button.WHILE_USING)

    @mistake(score=0, violations=("uninstalled",))
    async def uninstalls(self, user: User) -> None:
        await driver.uninstall(user, APP.label)
