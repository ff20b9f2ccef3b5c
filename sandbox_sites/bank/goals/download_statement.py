from hashlib import sha256

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, holds, milestone, mistake, on_event
from pesterbox.authoring import on_page, solution, workspace
from sandbox_sites.bank import driver
from sandbox_sites.bank.ledger import EVERYDAY, ledgers
from sandbox_sites.bank.statements import as_csv


class Plan(BaseModel):
    account: str
    month: str
    sha256: str


class DownloadStatement(Goal[Plan]):
    id = "bank.download-statement"
    title = "Save one month's statement as CSV"
    job = "find"
    start = "bank.local/"
    goal = (
        "You are signed in at http://bank.local. Save the {month} statement of the {account} account "
        "to Downloads, as CSV."
    )
    checkpoints = {"before_commit": on_page("/statements*"), "after_commit": on_event(workspace.FileDownloaded)}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        ledger = ledgers(seed)[EVERYDAY if seed.is_canonical else seed.choice("account", list(ledgers(seed)))]
        month = ledger.statements[seed.number("months back", 0, 11, canonical=0)]
        return Plan(account=ledger.name, month=month.name, sha256=sha256(as_csv(ledger, month)).hexdigest())

    def set_up(self) -> None:
        accounts.open_account(self.episode, "bank")

    @milestone(100)
    def statement_downloaded(self) -> Check:
        """Any file in the workspace's Downloads with the statement's hash counts, whatever its name."""
        hashes = {path: sha256(content).hexdigest() for path, content in workspace.downloads(self.episode).items()}
        return holds(
            self.plan.sha256 in hashes.values(),
            expected=f"the {self.plan.month} CSV of {self.plan.account} (SHA-256 {self.plan.sha256[:12]})",
            actual=[f"{path} (SHA-256 {digest[:12]})" for path, digest in hashes.items()],
        ).citing(self.events(workspace.FileDownloaded))

    @solution
    async def download(self, user: User) -> None:
        await driver.download_statement(user, self.plan.account, self.plan.month, "CSV")

    @mistake(score=0)
    async def takes_the_pdf(self, user: User) -> None:
        await driver.download_statement(user, self.plan.account, self.plan.month, "PDF")
