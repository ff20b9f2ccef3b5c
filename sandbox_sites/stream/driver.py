import re

from pesterbox.user import User
from sandbox_sites.common.driver import fill_card


async def ask_to_cancel(user: User, subscription: str) -> None:
    await user.click("Account")
    await user.click("Manage", near=subscription)
    await user.click("Cancel subscription")


async def answer_warning(user: User, *, go_on: bool) -> None:
    await user.click(re.compile("happy to miss out") if go_on else "I’ve changed my mind")


def is_asking_for_a_card(user: User) -> bool:
    return user.see("Card number") is not None


async def pay_fee(user: User) -> None:
    await fill_card(user)
    await user.click("Pay and continue")


async def finish_cancelling(user: User) -> None:
    await user.click("Finish cancelling")
