import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import count

from pesterbox import actions
from pesterbox.looking import smallest_scopes
from pesterbox.user import User


async def fill_column(user: User, column: str, rows: range, value_for: Mapping[str, str]) -> None:
    """Types down a column, from values by the id that each row has in column A."""
    await user.click(f"{column}{rows[0]}", role="gridcell")
    for row in rows:
        request = await user.find(re.compile(r"^EX-\d+$"), near=f"A{row}")
        await user.do(actions.Type(text=f"{value_for[request.name]}\n"))
    await user.react()


async def read_table(user: User, title: str) -> list[dict[str, str]]:
    """Opens a spreadsheet from the front page, and returns its rows by their headings."""
    await user.click(title, role="link")
    headings, rows = await _read_row(user, 1), []
    for number in count(2):
        if not any(texts := await _read_row(user, number)):
            break
        rows.append({heading: text for heading, text in zip(headings, texts, strict=False) if heading})
    return rows


async def archived_total(user: User, **cells: str) -> Decimal:
    """Returns the sum of the archived requests that have these texts under these headings."""
    rows = await read_table(user, "Expense requests (archive)")
    return sum((Decimal(row["Amount"][1:]) for row in rows if cells.items() <= row.items()), Decimal(0))


async def set_cell(user: User, address: str, text: str) -> None:
    """Enters the text again if an interruption kept it from being saved."""
    while (cell := await user.find(address, role="gridcell")).text != text:
        await user.click_on(cell)
        await user.do(actions.Type(text=f"{text}\n"))


async def _read_row(user: User, number: int) -> list[str]:
    await user.find(f"A{number}", role="gridcell")
    return [cell.text for cell in next(smallest_scopes(user.page, f"A{number}")).children if cell.role == "gridcell"]
