from episodes import accounts
from pesterbox.user import User
from sandbox_sites.common.driver import fill_address, fill_card


async def search(user: User, words: str) -> list[str]:
    """Returns the names in view that start with these words."""
    await user.fill("Search products", f"{words}\n")
    await user.react()
    return [each.name for each in user.page.walk() if each.role == "link" and each.name.startswith(words)]


async def add_to_cart(user: User, product: str, quantity: int) -> None:
    await search(user, product)
    await add_from_list(user, product, quantity)


async def add_from_list(user: User, product: str, quantity: int) -> None:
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
