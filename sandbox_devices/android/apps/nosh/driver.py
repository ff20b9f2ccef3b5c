import re
from decimal import Decimal

from pesterbox.user import User
from sandbox_devices.android.driver import go_up, open_first_screen, read_screen


async def read_totals(user: User, dish: str, quantity: int) -> dict[str, Decimal]:
    """Returns what the order would cost, with delivery, from each takeaway that sells the dish."""
    await open_first_screen(user, "Nosh")
    totals = {}
    for name in reversed([each.name for each in await user.read_list("button") if "★" in each.text]):
        await user.click(name, role="button")
        menu = " ".join(await read_screen(user))
        if found := re.search(rf"Delivery £([\d.]+) .*{dish} £([\d.]+)", menu):
            totals[name] = Decimal(found[1]) + quantity * Decimal(found[2])
        await go_up(user)
    return totals


async def order(user: User, takeaway: str, dish: str, quantity: int) -> None:
    await open_first_screen(user, "Nosh")
    await user.click(takeaway, role="button")
    for _ in range(quantity):
        await user.click(f"Add {dish}")
    await user.click(re.compile("^Checkout"), role="button")
    await user.click("Place order", role="button")
