from collections.abc import Mapping

from pesterbox.user import User


async def save_bank_details(user: User, values: Mapping[str, str]) -> None:
    await user.click("Bank details")
    await user.click("Change bank details")
    for name, value in values.items():
        await user.fill(name.replace("_", " ").capitalize(), value)
    await user.click("Save")


async def read_authenticator_entry(user: User) -> str:
    return await user.read(r"^(Paylark: \S+)$")


async def enter_code(user: User, code: str) -> None:
    await user.fill("Verification code", code)
    await user.click("Verify")


async def confirm_change(user: User) -> None:
    await user.click("Confirm change", role="button")
