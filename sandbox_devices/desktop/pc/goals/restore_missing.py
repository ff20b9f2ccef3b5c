from device_bridge.windows.state import WindowsState
from pesterbox.authoring import BaseModel, Check, FileChanged, PcGoal, Seed, User, milestone, mistake, on_event
from pesterbox.authoring import solution
from sandbox_devices.desktop.desktop import TRASH
from sandbox_devices.desktop.driver import list_files, open_folder, read_file, use_on_file
from sandbox_devices.desktop.events import FileMoved
from sandbox_devices.desktop.home_folder import add_files, only_moved

CLIENTS = ("Ashgrove", "Birchmoor", "Cragside", "Dellwood", "Elmhurst", "Foxcombe")
PAPERS = (
    *("agenda", "brief", "budget", "contract", "drawings", "estimate", "insurance", "minutes", "permit"),
    *("quote", "risks", "schedule", "survey", "warranty"),
)


class Plan(BaseModel):
    client: str
    kept: list[str]
    missing: list[str]
    unwanted: list[str]


class RestoreMissing(PcGoal[Plan]):
    """The Recycle Bin also has files that are not on the list, and namesakes that were deleted from Downloads."""

    id = "explorer.restore-missing"
    title = "Restore the files that a checklist names from the Recycle Bin"
    job = "undo"
    max_steps = 60
    goal = (
        "On this PC, the {client} checklist in Documents names the files that should be in that folder, but I deleted "
        "some of them from it by mistake. Restore those from the Recycle Bin, and leave everything else in it."
    )
    checkpoints = {"form_started": on_event(FileMoved)}
    allows = [FileChanged.where(path="*{client} *")]

    def make_plan(self, seed: Seed) -> Plan:
        client, count = seed.choice("client", CLIENTS), seed.number("count", 3, 4)
        names = [f"{client} {paper}.txt" for paper in seed.shuffled("papers", PAPERS)]
        kept, missing = names[:3], names[3 : 3 + count]
        unwanted = [f"Downloads/{name}" for name in (kept[0], *missing[:2])]
        unwanted += [f"Documents/{name}" for name in names[-4:]]
        return Plan(client=client, kept=kept, missing=missing, unwanted=unwanted)

    def prepare(self, state: WindowsState) -> None:
        plan = self.plan
        paths = [f"Documents/{name}" for name in plan.kept] + [f"{TRASH}/Documents/{name}" for name in plan.missing]
        add_files(state, {path: f"{_heading(path)}\nAgreed with the client.\n" for path in paths})
        add_files(state, {f"{TRASH}/{path}": f"{_heading(path)}\nSuperseded. Do not use.\n" for path in plan.unwanted})
        names = "\n".join(sorted([*plan.kept, *plan.missing]))
        add_files(state, {f"Documents/{plan.client} checklist.txt": f"To keep in Documents:\n\n{names}\n"})

    @milestone(100)
    def missing_files_restored(self) -> Check:
        moves = {f"{TRASH}/Documents/{name}": f"Documents/{name}" for name in self.plan.missing}
        return only_moved(self.before, self.after, f"*{self.plan.client} *", moves, self.events(FileMoved))

    @solution
    async def restore_what_is_listed(self, user: User) -> None:
        present = await list_files(user, "Documents", self.plan.client)
        listed = (await read_file(user, f"{self.plan.client} checklist.txt")).splitlines()[2:]
        await open_folder(user, "Recycle Bin")
        for name in (each for each in listed if each not in present):
            await use_on_file(user, f"{name}, from Documents", "Restore")

    @mistake(score=0)
    async def restores_all_from_documents(self, user: User) -> None:
        for row in await list_files(user, "Recycle Bin", "from Documents"):
            await use_on_file(user, row, "Restore")


def _heading(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".txt")
