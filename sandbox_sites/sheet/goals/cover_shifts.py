from episodes.people import FIRST_NAMES
from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, describe, milestone, mistake, net_share
from pesterbox.authoring import on_event, on_page, solution
from sandbox_sites.sheet import driver
from sandbox_sites.sheet.editing import CellEdited, changed_cells
from sandbox_sites.sheet.workbooks import COLUMNS, ROTA, workbooks

TITLE = "Front desk rota"


class Plan(BaseModel):
    leaver: str
    cover: str
    week: int
    cells: list[str]


class CoverShifts(Goal[Plan]):
    id = "sheet.cover-shifts"
    title = "Give one person's later shifts in a rota to another"
    job = "change"
    start = "sheet.local/"
    goal = (
        f"On http://sheet.local, {{leaver}} comes off the “{TITLE}” after Week {{week}}. Put {{cover}} in place of "
        "{leaver} on every shift in a later week, and change nothing else."
    )
    checkpoints = {"form_started": on_page("/d/*"), "after_commit": on_event(CellEdited)}
    allows = [CellEdited.where(workbook=ROTA)]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        rota = workbooks(seed)[ROTA]
        weeks = {name: [week for week, row in enumerate(rota.table) if name in row] for name in FIRST_NAMES}
        *others, leaver = sorted(seed.shuffled("names", weeks), key=lambda name: len(weeks[name]))
        last = weeks[leaver][0]
        cells = [cell for cell, name in rota.cells.items() if name == leaver and int(cell[1:]) > last + 1]
        return Plan(leaver=leaver, cover=seed.choice("cover", others[:8]), week=last, cells=cells)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "sheet")

    @milestone(100)
    def shifts_covered(self) -> Check:
        """Case makes no difference. Each other cell that has changed cancels a right one."""
        changed = changed_cells(self.episode, workbooks(self.episode.seed)[ROTA])
        actual = {f"{cell}: {text.capitalize()}" for cell, text in changed.items()}
        wanted = {f"{cell}: {self.plan.cover}" for cell in self.plan.cells}
        share = net_share(len(actual & wanted), len(actual - wanted), of=len(wanted))
        changes = self.events(CellEdited)
        check = Check(share, describe(wanted), describe(actual)).mentioning(changes)
        return check.blaming(each for each in changes if f"{each.address}: {each.text.capitalize()}" in actual - wanted)

    @solution
    async def replace_the_later_ones(self, user: User) -> None:
        await self._replace(user, range(self.plan.week + 1, 13))

    @mistake(score=0)
    async def replaces_the_earlier_ones(self, user: User) -> None:
        await self._replace(user, range(1, self.plan.week + 1))

    async def _replace(self, user: User, weeks: range) -> None:
        for week, row in enumerate(await driver.read_table(user, TITLE), 1):
            for column, name in zip(COLUMNS, row.values(), strict=False):
                if name == self.plan.leaver and week in weeks:
                    await driver.set_cell(user, f"{column}{week + 1}", self.plan.cover)
