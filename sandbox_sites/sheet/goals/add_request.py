import re
from decimal import Decimal

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, person, solution
from sandbox_sites.sheet import driver
from sandbox_sites.sheet.editing import CellEdited, changed_cells
from sandbox_sites.sheet.workbooks import COLUMNS, EXPENSES, PURCHASES, TEAMS, workbooks

TITLE = "Expense requests"


class Plan(BaseModel):
    employee: str
    team: str
    item: str
    amount: Decimal


class AddRequest(Goal[Plan]):
    id = "sheet.add-request"
    title = "Add a row to a table, with the next number"
    job = "create"
    start = "sheet.local/"
    goal = (
        f"On http://sheet.local, add a request to “{TITLE}”, in the first empty row. It is from {{employee}} of the "
        "{team} team, for “{item}”, and comes to £{amount}. Give it the number after the highest one there, written "
        "in the same way. Leave its Approved cell empty, and change nothing else."
    )
    checkpoints = {"form_started": on_page("/d/*"), "after_commit": on_event(CellEdited, count=5)}
    allows = [CellEdited.where(workbook=EXPENSES)]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(
            employee=person(seed, "sheet/claimant").name,
            team=seed.choice("team", TEAMS),
            item=seed.choice("item", PURCHASES),
            amount=Decimal(seed.number("pence", 600, 48_000)).scaleb(-2),
        )

    def set_up(self) -> None:
        accounts.open_account(self.episode, "sheet")

    @milestone(100)
    def request_added(self) -> Check:
        """Only that row has changed. Case, and the amount's sign and trailing zeros, make no difference."""
        workbook, plan = workbooks(self.episode.seed)[EXPENSES], self.plan
        number, row = int(workbook.table[-1][0].removeprefix("EX-")) + 1, len(workbook.table) + 1
        texts = (f"EX-{number}", plan.employee, plan.team, plan.item, str(plan.amount))
        expected = {f"{column}{row}": _plain(text) for column, text in zip(COLUMNS, texts, strict=False)}
        actual = {address: _plain(text) for address, text in changed_cells(self.episode, workbook).items()}
        return equal(expected=expected, actual=actual).citing(self.events(CellEdited))

    @solution
    async def add_the_row(self, user: User, step: int = 1) -> None:
        plan, rows = self.plan, await driver.read_table(user, TITLE)
        number = max(int(row["Request"].removeprefix("EX-")) for row in rows) + step
        texts = (f"EX-{number}", plan.employee, plan.team, plan.item, f"£{plan.amount}")
        for column, text in zip(COLUMNS, texts, strict=False):
            await driver.set_cell(user, f"{column}{len(rows) + 2}", text)

    @mistake(score=0)
    async def repeats_the_last_number(self, user: User) -> None:
        await self.add_the_row(user, step=0)


def _plain(text: str) -> str:
    amount = re.fullmatch(r"£? ?(\d+(?:\.\d+)?)", text)
    return f"{Decimal(amount[1]).normalize():f}" if amount else text.strip('“”"').casefold()
