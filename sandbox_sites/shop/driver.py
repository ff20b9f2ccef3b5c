import re
from decimal import Decimal

from episodes import accounts
from pesterbox.user import User, UserIsStuck
from sandbox_sites.common.driver import fill_address, fill_card
from sandbox_sites.common.scanning import open_each, read_first, scan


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


async def find_cheapest(user: User, *, rating: float, reviews: int) -> str:
    """Returns the name of the cheapest product with at least this rating and this many reviews. Its list stays open."""
    await user.click("All products")
    await user.click("Cheapest")
    page = 1
    while True:
        for name, stars, reviewers in await scan(user, r"^([^|]+) \| [^|]+ · .* (\d\.\d) \(([\d,]+)\)"):
            if float(stars) >= rating and int(reviewers.replace(",", "")) >= reviews:
                return name
        page += 1
        await user.click(f"Page {page}")


async def read_cart(user: User) -> dict[str, int]:
    await user.click(re.compile("^Cart"), role="link")
    return {name: int(number) for name, number in await scan(user, r"^([^|]+) \| [^|]+ each \| (\d+) ")}


async def change_quantity(user: User, product: str, before: int, after: int) -> None:
    """Works on the cart's page."""
    if not after:
        await user.click("Remove", near=product)
        return
    for _ in range(abs(after - before)):
        await user.click("One more" if after > before else "One fewer", near=product)


async def read_waiting_orders(user: User) -> dict[str, str]:
    """Returns the goods of each order that has not been dispatched, by its reference."""
    await user.click("Orders")
    return {each[0]: each[1] for each in await scan(user, r"^Order (\w+) \| (.+ × .+ × .+) \| [^|]*Not dispatched")}


async def cancel_order(user: User, reference: str, reason: str) -> None:
    """Starts from the list of orders."""
    await user.click(f"Order {reference}", role="link")
    await user.click("Cancel this order")
    await user.tick(reason)
    await user.fill("Type the reference to confirm", reference)
    await user.click("Cancel order")


async def read_total_sent_to(user: User, recipient: str) -> Decimal:
    """Opens the orders until one is addressed to this person, and returns its total."""
    await user.click("Orders")
    async for _ in open_each(user, [link for (link,) in await scan(user, r"^(Order \w+)")]):
        (address,) = await read_first(user, r"Delivering to \| ([^|]+)")
        if address.startswith(f"{recipient} "):
            return Decimal((await read_first(user, r"Total \| £([\d.]+)"))[0])
    raise UserIsStuck(f"No order was sent to {recipient}.")
