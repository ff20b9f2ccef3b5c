from decimal import Decimal

from pesterbox.user import User
from sandbox_devices.android.driver import go_up, open_first_screen, read_screen


async def pay(user: User, payee: str, amount: Decimal, reference: str) -> None:
    await open_first_screen(user, "eBank")
    await user.click("Pay someone", role="button")
    await user.click(payee, role="button")
    await user.fill("Amount", str(amount))
    await user.fill("Reference", reference)
    await user.click("Review payment", role="button")
    await user.click("Send", role="button")


async def read_direct_debits(user: User) -> dict[str, list[Decimal]]:
    """Returns the amounts that each firm has taken, newest first."""
    await _open_direct_debits(user)
    taken = {}
    for firm in [each.name for each in await user.read_list("button") if "four weeks" in each.text]:
        await user.click(firm, role="button")
        taken[firm] = [Decimal(text[1:]) for text in await read_screen(user) if text.startswith("£")]
        await go_up(user)
    return taken


async def cancel_direct_debit(user: User, firm: str) -> None:
    await _open_direct_debits(user)
    await user.click(firm, role="button")
    [reference] = [text.split()[1] for text in await read_screen(user) if text.startswith("Reference ")]
    await user.click("Cancel Direct Debit", role="button")
    await user.fill("Reference", reference)
    await user.click("OK", role="button")


async def _open_direct_debits(user: User) -> None:
    await open_first_screen(user, "eBank")
    await user.click("Direct Debits", role="button")
