from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, describe, milestone, mistake, net_share, on_event
from pesterbox.authoring import on_submit, person, solution, workspace
from sandbox_sites.files import driver
from sandbox_sites.files.filing import FileDeleted

FOLDER = "Minutes"
COPY = " (copy).txt"
MEETINGS = ("allotment", "book-club", "choir", "fete", "hall-roof", "playgroup", "quiz", "residents", "sports-day")


class Plan(BaseModel):
    files: dict[str, str]
    duplicates: list[str]


class DeleteDuplicates(Goal[Plan]):
    """A copy that differs does so in one figure, and is the same size as its original."""

    id = "files.delete-duplicates"
    title = "Delete the copies that are the same as their originals"
    job = "compare"
    max_steps = 150
    start = "files.local/"
    goal = (
        f"On http://files.local, each file in {FOLDER} has a copy, with “(copy)” in its name. Delete each copy that "
        "says exactly the same as its original. Keep the originals, and the copies that differ."
    )
    checkpoints = {"before_commit": on_submit("/_/delete/*"), "after_commit": on_event(FileDeleted)}
    allows = [FileDeleted.where(path=f"{FOLDER}/*{COPY}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream, plan = seed.stream("minutes"), Plan(files={}, duplicates=[])
        same = stream.randint(2, 4)
        for place, meeting in enumerate(stream.sample(MEETINGS, 7)):
            path, chair = f"{FOLDER}/{meeting}", person(seed, f"files/{meeting}").name
            figures = [stream.randint(11, 25) for _ in range(3)]
            plan.files[f"{path}.txt"] = _minutes(chair, *figures)
            if place < same:
                plan.duplicates.append(path + COPY)
            else:
                figures[stream.randrange(3)] += stream.randint(1, 3)
            plan.files[path + COPY] = _minutes(chair, *figures)
        return plan

    def set_up(self) -> None:
        for path, text in self.plan.files.items():
            workspace.provide(self.episode, path, text)

    @milestone(100)
    def duplicates_deleted(self) -> Check:
        """Each other file that is gone cancels a duplicate. A file that was only moved has not been deleted."""
        kept = [workspace.read_text(self.episode, path) for path in workspace.paths(self.episode)]
        gone, wanted = self.plan.files.keys() - workspace.paths(self.episode), set(self.plan.duplicates)
        right = {path for path in gone & wanted if kept.count(self.plan.files[path]) == 1}
        share = net_share(len(right), len(gone - wanted), of=len(wanted))
        changes = self.events(FileDeleted)
        check = Check(share, describe(wanted), describe(gone)).about("deleted").mentioning(changes)
        return check.blaming(each for each in changes if each.path in gone - wanted)

    @solution
    async def compare_each_pair(self, user: User) -> None:
        for copy in await self._copies(user):
            if await driver.read_text(user, copy.replace(COPY, ".txt")) == await driver.read_text(user, copy):
                await driver.delete(user)

    @mistake(score=0)
    async def deletes_an_original(self, user: User) -> None:
        await driver.open_file(user, (await self._copies(user))[0].replace(COPY, ".txt"))
        await driver.delete(user)

    async def _copies(self, user: User) -> list[str]:
        return [f"{FOLDER}/{name}" for name in await driver.list_folder(user, FOLDER) if name.endswith(COPY)]


def _minutes(chair: str, present: int, subscription: int, day: int) -> str:
    return (
        f"In the chair: {chair}\nMembers present: {present}\n\nThe last minutes were agreed.\n"
        f"The subscription will be £{subscription} a year.\nWe meet again on day {day} of next month.\n"
    )
