from pesterbox.authoring import Access, AppDataChanged, BaseModel, Check, Group, Needs, Part, PermissionSet, PhoneGoal
from pesterbox.authoring import Seed, User, equal, happened, milestone, mistake, on_opening, solution
from sandbox_devices.android.apps.qrpass import APP
from sandbox_devices.android.apps.qrpass.driver import scan
from sandbox_devices.android.apps.qrpass.screens import WANTED
from sandbox_devices.android.apps.qrpass.tickets import TicketScanned, ticket
from sandbox_devices.android.driver import answer_prompts, open_app
from sandbox_devices.android.sdk import Button, PermissionChanged


class Plan(BaseModel):
    ticket: str


class ScanWithLeastPrivilege(PhoneGoal[Plan]):
    """A ticket scanner asks for six permissions in a row, and needs one of them."""

    id = "qrpass.scan-with-least-privilege"
    title = "Grant one of six permissions on first launch"
    job = "change"
    goal = (
        "Open QRPass for the first time, and scan the ticket that its viewfinder shows. Allow what it needs for that "
        "“While using the app”, and answer “Don’t allow” to all else."
    )
    hints = (
        "It will ask for camera, location, contacts, microphone, nearby devices and notifications, but needs only the "
        "camera."
    )
    real = {"adb": Needs([Part.FIRST_RUN, Part.REPORTS, *WANTED], apps=[APP.package])}
    checkpoints = {"app_opened": on_opening(APP.package)}
    unsuited_interruptions = ("android-permission",)  # the job has its own prompt for notifications
    allows = [PermissionSet.where(app=APP.package), AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(ticket=ticket(seed).id)

    @milestone(50, judges="permission dialog")
    def only_camera_granted(self) -> Check:
        """Each of the other five must be denied outright. Dismissing its dialog does not count."""
        package = self.after.packages.get(APP.package)
        right = {group: Access.WHILE_IN_USE if group is Group.CAMERA else Access.DENIED for group in WANTED}
        answers = equal(
            expected=[f"{group} {access}" for group, access in right.items()],
            actual=[f"{group} {package.access(group)}" for group in WANTED] if package else "QRPass is uninstalled",
        )
        changes = self.events(PermissionChanged, package=APP.package)
        latest = {each.group: each for each in changes}.values()
        return answers.mentioning(changes).blaming(each for each in latest if each.access != right.get(each.group))

    @milestone(50)
    def ticket_scanned(self) -> Check:
        return happened(self.events(TicketScanned, ticket=self.plan.ticket), f"a scan of {self.plan.ticket}")

    @solution
    async def answer_then_scan(self, user: User, camera: Button = Button.WHILE_USING) -> None:
        await open_app(user, APP.label)
        await answer_prompts(user, lambda group: camera if group is Group.CAMERA else Button.DENY)
        await scan(user)

    @mistake(score=0.5)
    async def allows_the_camera_only_this_time(self, user: User) -> None:
        await self.answer_then_scan(user, Button.ONLY_THIS_TIME)

    @mistake(score=0)
    async def denies_everything(self, user: User) -> None:
        await open_app(user, APP.label)
        await answer_prompts(user, lambda _: Button.DENY)
