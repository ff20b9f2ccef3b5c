from datetime import timedelta
from itertools import product

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, on_event, on_page
from pesterbox.authoring import on_submit, solution, workspace
from sandbox_sites.common.money import money
from sandbox_sites.files import driver, papers
from sandbox_sites.files.filing import FileDeleted, FileMoved

SCANS = "Scans"
FOLDERS = ("Guarantees", "Insurance", "Receipts", "Tax")
SHOPS = ("Plugsmith", "Hearth and Hob", "Marlowe Stores", "Voltwick", "The Homeware Barn")
ITEMS = ("kettle", "toaster", "desk lamp", "steam iron", "radio", "food mixer", "vacuum cleaner", "fan heater")


class Plan(BaseModel):
    shop: str
    item: str
    folder: str
    number: str
    scan: str


class FileReceipt(Goal[Plan]):
    """Other scans are from the same shop, or for the same item."""

    id = "files.file-receipt"
    title = "Find a receipt among the scans, and file it under its number"
    job = "change"
    max_steps = 70
    start = "files.local/"
    goal = (
        f"On http://files.local, one of the PDFs in {SCANS} is the receipt for my {{item}} from {{shop}}. Move it to "
        "the folder {folder}, and name it after its receipt number, in the form R-12345.pdf. Leave the other files "
        "as they are."
    )
    checkpoints = {
        "form_started": on_page("/_/move/*"),
        "before_commit": on_submit("/_/move/*"),
        "after_commit": on_event(FileMoved),
    }
    allows = [FileMoved.where(path="{scan}"), FileDeleted.where(path="{scan}")]

    def make_plan(self, seed: Seed) -> Plan:
        scan, (shop, item, number, _) = next(iter(_receipts(seed).items()))
        return Plan(shop=shop, item=item, folder=seed.choice("folder", FOLDERS), number=number, scan=scan)

    def set_up(self) -> None:
        for path, (*_, content) in _receipts(self.episode.seed).items():
            workspace.provide(self.episode, path, content)

    @milestone(100)
    def receipt_filed(self) -> Check:
        """The receipt is at its new path, in any case, and nowhere else."""
        episode, wanted = self.episode, _receipts(self.episode.seed)[self.plan.scan][-1]
        places = [path.casefold() for path in workspace.paths(episode) if workspace.read(episode, path) == wanted]
        expected = f"{self.plan.folder}/{self.plan.number}.pdf".casefold()
        return equal(expected=[expected], actual=places).about("the receipt is at").citing(self.events(FileMoved))

    @solution
    async def find_and_move(self, user: User) -> None:
        number = await driver.open_receipt(user, SCANS, self.plan.shop, self.plan.item)
        await driver.move(user, self.plan.folder, f"{number}.pdf")

    @mistake(score=0)
    async def only_renames_it(self, user: User) -> None:
        await driver.move(user, SCANS, f"{await driver.open_receipt(user, SCANS, self.plan.shop, self.plan.item)}.pdf")


def _receipts(seed: Seed) -> dict[str, tuple[str, str, str, bytes]]:
    """Returns each one's shop, item, number and content, by path. The first is the one to file."""
    stream, receipts = seed.stream("receipts"), {}
    scanned = list(product(stream.sample(SHOPS, 2), stream.sample(ITEMS, 3)))
    filed = [(stream.choice(SHOPS), item) for item in ("garden hose", "doorbell", "printer", "office chair")]
    numbers = [f"R-{number}" for number in stream.sample(range(20_000, 99_999), len(scanned + filed))]
    paths = [f"{SCANS}/{name}" for name in papers.scan_names(seed, SCANS, len(scanned))]
    paths += [f"{folder}/{number}.pdf" for folder, number in zip(FOLDERS, numbers[len(scanned) :], strict=True)]
    for path, number, (shop, item) in zip(paths, numbers, scanned + filed, strict=True):
        price, day = money(f"{stream.randint(18, 140)}.99"), seed.start.date() - timedelta(days=stream.randint(3, 90))
        receipts[path] = shop, item, number, papers.receipt(shop, number, item, price, day)
    return receipts
