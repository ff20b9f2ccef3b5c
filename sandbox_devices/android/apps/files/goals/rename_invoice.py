from datetime import timedelta

from pesterbox.authoring import AndroidState, AppGoal, BaseModel, Check, FileChanged, Seed, User, equal, milestone
from pesterbox.authoring import mistake, on_event, on_showing, solution
from sandbox_devices.android.apps.files import APP, driver
from sandbox_devices.android.apps.files.screens import FileRenamed, Renaming
from sandbox_devices.android.sdk import SHARED_STORAGE

FOLDER = f"{SHARED_STORAGE}/Download/"
FIRMS = ("Hollin Gardens", "Clearpane Windows", "Tidy Nest Cleaning", "Pawsteps Walking", "Keynote Tuition")
SCANS = r"scan_\d+\.txt"


class Plan(BaseModel):
    firm: str
    month: str
    old_name: str
    new_name: str
    scans: dict[str, str]


class RenameInvoice(AppGoal[Plan]):
    id = "files.rename-invoice"
    title = "Find an invoice among unnamed scans, and rename it"
    job = "find"
    max_steps = 70
    goal = (
        "One of the scans in my Download folder is the invoice from {firm} for work done in {month}. In Files, rename "
        "it to {new_name}, and leave the other files as they are."
    )
    app = APP
    checkpoints = {"form_started": on_showing(Renaming), "after_commit": on_event(FileRenamed)}
    allows = [FileChanged.where(path=FOLDER + "{old_name}"), FileChanged.where(path=FOLDER + "{new_name}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream, first = seed.stream("scans"), seed.start.replace(day=15)
        firms = stream.sample(FIRMS, 2)
        month, other = (f"{first - timedelta(days=30 * age):%B}" for age in stream.sample(range(1, 5), 2))
        papers = [("INVOICE", month), ("INVOICE", other), ("ESTIMATE", month)]
        texts = [
            f"{firm}\n{kind}\n\nFor work in {when}\nTotal: £{stream.randrange(110, 480)}.00\n\nWith thanks.\n"
            for firm in firms
            for kind, when in papers
        ]
        names = [f"scan_{each}.txt" for each in stream.sample(range(1000, 10_000), len(texts))]
        new_name, scans = f"{firms[0].split()[0]}_{month}.txt".lower(), dict(zip(names, texts, strict=True))
        return Plan(firm=firms[0], month=month, old_name=names[0], new_name=new_name, scans=scans)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        state.files |= {FOLDER + name: text.encode() for name, text in self.plan.scans.items()}

    @milestone(100)
    def invoice_renamed(self) -> Check:
        """The name may be in any case."""
        invoice = self.plan.scans[self.plan.old_name].encode()
        names = [
            path.removeprefix(FOLDER).casefold() for path, content in self.after.files.items() if content == invoice
        ]
        return equal(expected=[self.plan.new_name], actual=names).citing(self.events(FileRenamed))

    async def _rename(self, user: User, kind: str) -> None:
        scans, words = await driver.read_files(user, "Download", SCANS), (self.plan.firm, self.plan.month, kind)
        name = next(name for name, text in scans.items() if all(each in text for each in words))
        await driver.rename(user, name, self.plan.new_name)

    @solution
    async def read_each_scan(self, user: User) -> None:
        await self._rename(user, "INVOICE")

    @mistake(score=0)
    async def renames_the_estimate(self, user: User) -> None:
        await self._rename(user, "ESTIMATE")
