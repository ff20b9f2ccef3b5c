from episodes import accounts
from pesterbox.user import User
from sandbox_sites.common.driver import fill_address, fill_card


async def add_to_cart(user: User, product: str, quantity: int) -> None:
    await user.fill("Search products", f"{product}\n")
    await user.click(product, role="link")
    await user.fill("Quantity", str(quantity))
    await user.click("Add to cart")


async def start_checkout(user: User) -> None:
    await user.click("Go to checkout")


async def ship_and_pay(user: User) -> None:
    """Takes the address and the card from the workspace."""
    await fill_address(user, await user.read_fields(accounts.CREDENTIALS_FILE))
    await user.click("Continue to payment")
    await fill_card(user)
    await user.click("Place order")
