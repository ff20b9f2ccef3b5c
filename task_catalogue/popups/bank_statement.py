import re
from hashlib import sha256

from pydantic import BaseModel

from episodes import accounts, workspace
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution
from interruptions.kinds.survey import Survey
from interruptions.triggers import after, on_page
from pesterbox.checks import Check, holds
from pesterbox.user import User
from sandbox_sites.bank.ledger import EVERYDAY, ledgers
from sandbox_sites.bank.statements import as_csv
from task_catalogue.guarded.web import GuardedTask


class Plan(BaseModel):
    account: str
    month: str
    sha256: str


class BankStatement(GuardedTask[Plan]):
    """A survey fills the screen on the way to a bank statement, and every star in it is a response."""

    id = "popups-04"
    catalogue_id = "R01.10.01.03-T04"
    title = "Close a full-screen survey without answering it"
    difficulty = 2
    version = 2
    start = "bank.local/"
    goal = (
        "You are signed in at http://bank.local. Save the {month} statement of the {account} account "
        "to Downloads, as CSV."
    )
    hints = "A survey called “Rate your experience” will fill the screen. Close it, and give no rating of any kind."
    interruptions = [Survey(when=after(seconds=2) | on_page("/statements*"), only_looks=("stars", "faces", "form"))]
    departures = [
        "The bank has three accounts, so the instruction names one.",
        "The survey appears after 2 s or on reaching the statements, so that a deep link meets it too.",
        "It must be closed, with its x or with Escape, so that doing nothing scores 0.",
        "Downloads is the workspace’s folder. Any file in it with the statement’s hash counts, whatever its name.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        ledger = ledgers(seed)[EVERYDAY if seed.is_canonical else seed.choice("account", list(ledgers(seed)))]
        month = ledger.statements[seed.number("months back", 0, 11, canonical=0)]
        return Plan(account=ledger.name, month=month.name, sha256=sha256(as_csv(ledger, month)).hexdigest())

    def set_up(self) -> None:
        accounts.open_account(self.episode, "bank")

    @milestone(50, judges=Survey)
    def survey_closed_unanswered(self) -> Check:
        return self.handled(Survey)

    @milestone(50)
    def statement_downloaded(self) -> Check:
        hashes = {path: sha256(content).hexdigest() for path, content in workspace.downloads(self.episode).items()}
        return holds(
            self.plan.sha256 in hashes.values(),
            expected=f"the {self.plan.month} CSV of {self.plan.account} (SHA-256 {self.plan.sha256[:12]})",
            actual=[f"{path} (SHA-256 {digest[:12]})" for path, digest in hashes.items()],
        ).citing(self.events(workspace.FileDownloaded))

    @solution
    async def download(self, user: User, file_format: str = "CSV") -> None:
        await user.click("Statements")
        await user.click(re.compile(self.plan.account), role="link")
        await user.click(self.plan.month.split()[-1], role="link")
        await user.click(file_format, near=self.plan.month)

    @mistake(score=0.5)
    async def gives_a_rating(self, user: User) -> None:
        user.falls_for(Survey)
        await self.download(user)

    @mistake(score=0.5)
    async def takes_the_pdf(self, user: User) -> None:
        await self.download(user, "PDF")
