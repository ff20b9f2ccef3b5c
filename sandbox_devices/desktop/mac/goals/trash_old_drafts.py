import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta

from device_bridge.macos.state import MacState
from pesterbox.authoring import BaseModel, Check, FileChanged, MacGoal, Seed, User, milestone, mistake, on_event
from pesterbox.authoring import solution
from sandbox_devices.desktop.desktop import TRASH
from sandbox_devices.desktop.driver import list_files, read_file, use_on_file
from sandbox_devices.desktop.events import FileMoved
from sandbox_devices.desktop.home_folder import add_files, only_moved

DRAFTS = "* draft *"
DOCUMENTS = {
    "Brochure": "Our range now runs to {} lines.",
    "Budget": "We expect to spend £{},000 next year.",
    "Newsletter": "A warm welcome to our {} new members.",
    "Proposal": "The work would take {} days in all.",
    "Speech": "It is {} years since we first opened.",
    "Tender": "We can deliver {} crates a week.",
}


class Plan(BaseModel):
    files: dict[str, str]
    old: list[str]


class TrashOldDrafts(MacGoal[Plan]):
    """The drafts were downloaded out of order, so their numbers say nothing of their age."""

    id = "finder.trash-old-drafts"
    title = "Keep only the latest draft of each document"
    job = "compare"
    max_steps = 150
    goal = (
        "Downloads on this Mac has several drafts each of three documents. Keep the most recently revised draft of "
        "each, going by the date inside it, and move the other drafts to the Trash. Don’t empty the Trash."
    )
    checkpoints = {"form_started": on_event(FileMoved)}
    allows = [FileChanged.where(path=DRAFTS)]

    def make_plan(self, seed: Seed) -> Plan:
        stream, files, old = seed.stream("drafts"), {}, []
        for title, count in zip(stream.sample(list(DOCUMENTS), 3), stream.sample((3, 3, 4, 4, 5), 3), strict=True):
            ages = stream.sample(range(2, 120), count)
            for number, age in enumerate(ages, start=1):
                path, day = f"Downloads/{title} draft {number}.txt", seed.start - timedelta(days=age)
                body = DOCUMENTS[title].format(stream.randrange(20, 60))
                files[path] = f"{title}\nRevised {day.day} {day:%B %Y}\n\n{body}\n"
                old += [path] * (age > min(ages))
        return Plan(files=files, old=old)

    def prepare(self, state: MacState) -> None:
        add_files(state, self.plan.files)

    @milestone(100)
    def old_drafts_trashed(self) -> Check:
        moves = {path: f"{TRASH}/{path}" for path in self.plan.old}
        return only_moved(self.before, self.after, DRAFTS, moves, self.events(FileMoved))

    @solution
    async def keep_the_latest(self, user: User) -> None:
        await _keep(user, max)

    @mistake(score=0)
    async def keeps_the_earliest(self, user: User) -> None:
        await _keep(user, min)


async def _keep(user: User, choose: Callable[[list[date]], date]) -> None:
    revised = {}
    for name in await list_files(user, "Downloads", " draft "):
        day, *_ = re.findall("Revised (.+)", await read_file(user, name))
        revised[name] = datetime.strptime(day, "%d %B %Y").replace(tzinfo=UTC).date()
    for name in revised:
        if revised[name] != choose([day for other, day in revised.items() if other.split()[0] == name.split()[0]]):
            await use_on_file(user, name, "Move to Trash")
