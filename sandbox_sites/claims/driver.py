import re
from collections.abc import Mapping
from decimal import Decimal

from django import forms
from pydantic import JsonValue

from pesterbox.user import User
from sandbox_sites.claims.filing import as_typed
from sandbox_sites.claims.forms import STEPS
from sandbox_sites.common.scanning import read_rows


async def file_claim(user: User, values: Mapping[str, JsonValue]) -> None:
    """Fills every step of the form, from values by field name, and submits it."""
    for step, button in zip(STEPS, ("Continue", "Continue", "Submit claim"), strict=True):
        for field in step():
            await _enter(user, field, as_typed(values[field.name]))
        await user.click(button)


async def open_policy(user: User, number: str, postcode: str) -> None:
    await user.click("Your claims", role="link")
    await user.click("Find earlier claims", role="link")
    await user.react()
    if user.see("Policy number", role="field"):
        await user.fill("Policy number", number)
        await user.fill("Postcode", postcode)
        await user.click("Find my claims")


async def find_claims(user: User, *words: str) -> list[str]:
    """Returns the references of the policy's claims whose rows have these words, in this order, after the reference."""
    return [reference for (reference,) in await read_rows(user, r"^(CL-\d+)\|.*" + ".*".join(map(re.escape, words)))]


async def read_settlement(user: User, reference: str, line: str = "Paid to you") -> str:
    await user.click(reference, role="link")
    return (await user.find(re.compile("^£"), role="text", near=line)).name


async def is_about_room(user: User, reference: str, room: str) -> bool:
    """Opens the claim, and returns to the list."""
    await user.click(reference, role="link")
    await user.find("Room most affected", role="text")
    is_about = user.see(room, role="text") is not None
    await user.click("Earlier claims", role="link")
    return is_about


async def withdraw_claim(user: User, reference: str, reason: str) -> None:
    await user.click(reference, role="link")
    await user.click("Withdraw this claim")
    await user.choose("Reason", reason)
    await user.fill("Type the claim’s reference to confirm", reference)
    await user.click("Withdraw claim")


async def send_quote(user: User, reference: str, supplier: str, number: str, total: Decimal) -> None:
    await user.click(reference, role="link")
    await user.click("Send a quote", role="link")
    await user.fill("Supplier", supplier)
    await user.fill("Quote number", number)
    await user.fill("Total, with delivery (£)", str(total))
    await user.click("Send quote")


async def _enter(user: User, field: forms.BoundField, text: str) -> None:
    label = str(field.label)
    if field.widget_type == "radioselect":
        await user.tick(text.capitalize(), near=label)
    elif field.widget_type == "select":
        await user.choose(label, text)
    else:
        await user.fill(label, text)
