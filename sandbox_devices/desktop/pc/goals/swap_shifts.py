from datetime import timedelta

from device_bridge.windows.state import WindowsState
from episodes.people import FIRST_NAMES
from grading.spelling import fold
from pesterbox.authoring import BaseModel, Check, FileChanged, PcGoal, Seed, User, equal, milestone, mistake, on_event
from pesterbox.authoring import solution
from sandbox_devices.changes import DataLost
from sandbox_devices.desktop.driver import open_file, open_folder, save_text
from sandbox_devices.desktop.events import FileSaved, WindowChanged
from sandbox_devices.desktop.home_folder import add_files, read_text

FILE = "rota.txt"
WEEKEND = ("Sat", "Sun")


class Plan(BaseModel):
    absent: str
    cover: str
    day: str
    rota: str
    swapped: str


class SwapShifts(PcGoal[Plan]):
    """Each of the two has other shifts as well."""

    id = "notepad.swap-shifts"
    title = "Swap two people's shifts in a rota"
    job = "change"
    goal = (
        "On this PC, edit rota.txt in Documents. {absent} can’t work on {day}, and is swapping that shift for the "
        "one weekend shift that {cover} has. Swap those two names, leave the rest as it is, and save the file."
    )
    checkpoints = {"form_started": on_event(WindowChanged, app="Notepad"), "after_commit": on_event(FileSaved)}
    allows = [DataLost.where(what=f"*{FILE}"), FileChanged.where(path=f"*{FILE}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("rota")
        absent, cover, *others = stream.sample(FIRST_NAMES, 6)
        days = [f"{seed.start + timedelta(days=ahead):%a %d %b}" for ahead in range(3, 15)]
        staff = {day: stream.sample(others, 2) for day in days}
        weekend = stream.choice([day for day in days if day.startswith(WEEKEND)])
        weekdays = stream.sample([day for day in days if not day.startswith(WEEKEND)], 7)
        for day, name in zip([*weekdays, weekend], [*[absent] * 4, *[cover] * 4], strict=True):
            staff[day][stream.randrange(2)] = name
        rota = "\n".join(f"{day}  early  {early}\n{day}  late   {late}" for day, (early, late) in staff.items())
        swapped = _reassign(_reassign(rota, weekdays[0], absent, cover), weekend, cover, absent)
        return Plan(absent=absent, cover=cover, day=weekdays[0], rota=rota, swapped=swapped)

    def prepare(self, state: WindowsState) -> None:
        add_files(state, {f"Documents/{FILE}": self.plan.rota})

    @milestone(100)
    def shifts_swapped(self) -> Check:
        """Case and spacing make no difference."""
        saved = read_text(self.after, f"Documents/{FILE}")
        return equal(expected=fold(self.plan.swapped), actual=fold(saved)).citing(self.events(FileSaved))

    async def _hand_over(self, user: User) -> str:
        await open_folder(user, "Documents")
        return _reassign(await open_file(user, FILE), self.plan.day, self.plan.absent, self.plan.cover)

    @solution
    async def swap_the_names(self, user: User) -> None:
        await save_text(user, _reassign(await self._hand_over(user), WEEKEND, self.plan.cover, self.plan.absent))

    @mistake(score=0)
    async def gives_no_shift_in_return(self, user: User) -> None:
        await save_text(user, await self._hand_over(user))


def _reassign(rota: str, day: str | tuple[str, ...], name: str, to: str) -> str:
    return "\n".join(line.replace(name, to) if line.startswith(day) else line for line in rota.splitlines())
