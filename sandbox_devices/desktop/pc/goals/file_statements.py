import re
from datetime import UTC, datetime, timedelta

from device_bridge.windows.state import WindowsState
from pesterbox.authoring import BaseModel, Check, FileChanged, PcGoal, Seed, User, milestone, mistake, on_event
from pesterbox.authoring import solution
from sandbox_devices.desktop.driver import list_files, move_file, read_file, rename_file
from sandbox_devices.desktop.events import FileMoved
from sandbox_devices.desktop.home_folder import add_files, only_moved

STATEMENTS = "*statement*"
STATEMENT = "Fernbank Savings\nAccount ending {}\nStatement for {:%B %Y}\n\nClosing balance: £{:,.2f}\n"


class Plan(BaseModel):
    account: str
    files: dict[str, str]
    moves: dict[str, str]


class FileStatements(PcGoal[Plan]):
    id = "explorer.file-statements"
    title = "Rename one account's statements by month, and move them"
    job = "change"
    max_steps = 110
    goal = (
        "Downloads on this PC has some bank statements. Move those for the account ending {account} to Documents, "
        "each renamed for the year and month that it covers, as in “statement 2019-04.txt”. Leave the others as "
        "they are."
    )
    checkpoints = {"form_started": on_event(FileMoved)}
    allows = [FileChanged.where(path=STATEMENTS)]

    def make_plan(self, seed: Seed) -> Plan:
        stream, files, moves = seed.stream("statements"), {}, {}
        a, b, c, d = stream.sample("0123456789", 4)
        account, alike, other = a + b + c + d, a + b + d + c, d + a + c + b
        owners = seed.shuffled("owners", [*[account] * stream.randint(2, 3), *[alike, other] * 2, alike])
        for number, (owner, age) in enumerate(zip(owners, stream.sample(range(1, 20), 8), strict=False), start=1):
            path, month = f"Downloads/statement ({number}).txt", seed.start.replace(day=15) - timedelta(days=30.4 * age)
            files[path] = STATEMENT.format(owner, month, stream.uniform(200, 9000))
            if owner == account:
                moves[path] = f"Documents/statement {month:%Y-%m}.txt"
        return Plan(account=account, files=files, moves=moves)

    def prepare(self, state: WindowsState) -> None:
        add_files(state, self.plan.files)

    @milestone(100)
    def statements_filed(self) -> Check:
        return only_moved(self.before, self.after, STATEMENTS, self.plan.moves, self.events(FileMoved))

    async def _rename(self, user: User) -> list[str]:
        renamed = []
        for name in await list_files(user, "Downloads", "statement"):
            if match := re.search(rf"ending {self.plan.account}\nStatement for (.+)", await read_file(user, name)):
                month = datetime.strptime(match[1], "%B %Y").replace(tzinfo=UTC)
                renamed.append(f"statement {month:%Y-%m}.txt")
                await rename_file(user, name, renamed[-1])
        return renamed

    @solution
    async def rename_and_move(self, user: User) -> None:
        for name in await self._rename(user):
            await move_file(user, name, "Documents")

    @mistake(score=0)
    async def leaves_them_in_downloads(self, user: User) -> None:
        await self._rename(user)
