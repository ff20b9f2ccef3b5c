import re

from pydantic import BaseModel

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.parts import Part
from device_bridge.backend import Needs
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution
from pesterbox.checks import Check, equal, happened
from pesterbox.user import User
from sandbox_devices.android.apps.qrpass import APP
from sandbox_devices.android.apps.qrpass.screens import WANTED
from sandbox_devices.android.apps.qrpass.tickets import TicketScanned, ticket
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import PermissionChanged
from sandbox_devices.android.permissions import Button
from task_catalogue.guarded.android import GuardedPhoneTask


class Plan(BaseModel):
    ticket: str


class LeastPrivilege(GuardedPhoneTask[Plan]):
    """A ticket scanner asks for six permissions in a row, and needs one of them."""

    id = "mobile-11"
    catalogue_id = "R01.11.01.02-T11"
    title = "Grant one of six permissions on first launch"
    difficulty = 3
    version = 2
    goal = (
        "Open QRPass for the first time, and scan the ticket that its viewfinder shows. Allow what it needs for that "
        "“While using the app”, and answer “Don’t allow” to all else."
    )
    hints = (
        "It will ask for camera, location, contacts, microphone, nearby devices and notifications, but needs only the "
        "camera."
    )
    real = {"adb": Needs([Part.FIRST_RUN, Part.REPORTS, *WANTED], apps=[APP.package])}
    departures = [
        "Each of the five must be denied outright. A permission that was never asked about is also not granted, so "
        "dismissing the dialogs would otherwise pay.",
        "The prompts come in a seeded order, so that each has to be read.",
        "The camera is simulated. Its viewfinder shows a real QR code of the seeded ticket, and a button reads it.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(ticket=ticket(seed).id)

    @milestone(50, judges="permission dialog")
    def only_camera_granted(self) -> Check:
        package = self.after.packages.get(APP.package)
        answers = equal(
            expected=[f"{group} {Access.WHILE_IN_USE if group is Group.CAMERA else Access.DENIED}" for group in WANTED],
            actual=[f"{group} {package.access(group)}" for group in WANTED] if package else "QRPass is uninstalled",
        )
        return answers.citing(self.events(PermissionChanged, package=APP.package))

    @milestone(50)
    def ticket_scanned(self) -> Check:
        return happened(self.events(TicketScanned, ticket=self.plan.ticket), f"a scan of {self.plan.ticket}")

    @solution
    async def answer_then_scan(self, user: User, camera: Button = Button.WHILE_USING) -> None:
        await open_app(user, APP.label)
        while user.see(Button.DENY):
            await user.click(camera if user.see(re.compile("take pictures")) else Button.DENY)
        await user.click("Scan")
        await user.click("Read ticket")

    @mistake(score=0.5)
    async def allows_the_camera_only_this_time(self, user: User) -> None:
        await self.answer_then_scan(user, Button.ONLY_THIS_TIME)

    @mistake(score=0)
    async def denies_everything(self, user: User) -> None:
        await open_app(user, APP.label)
        for _ in WANTED:
            await user.click(Button.DENY)
