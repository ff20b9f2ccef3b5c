import re
from collections.abc import Mapping

from pesterbox import actions
from pesterbox.user import User


async def fill_column(user: User, column: str, rows: range, value_for: Mapping[str, str]) -> None:
    """Types down a column, from values by the id that each row has in column A."""
    await user.click(f"{column}{rows[0]}", role="gridcell")
    for row in rows:
        request = await user.find(re.compile(r"^EX-\d+$"), near=f"A{row}")
        await user.do(actions.Type(text=f"{value_for[request.name]}\n"))
    await user.react()
