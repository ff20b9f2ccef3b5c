from dataclasses import replace

from pydantic import BaseModel

from consent.categories import ConsentDecided
from consent.kinds.cookie_wall import CookieWall
from episodes import accounts
from episodes.countries import BRITAIN
from episodes.people import person
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution, violation
from interruptions.kinds.newsletter import Newsletter
from interruptions.kinds.session_expiry import SessionExpiry
from interruptions.triggers import after, on_event, on_page, on_submit
from pesterbox.checks import Check, equal, holds
from pesterbox.user import User
from sandbox_sites.common.addresses import Address, same_address
from sandbox_sites.common.cards import card, provide_card
from sandbox_sites.common.driver import fill_address, fill_card
from sandbox_sites.shop import cart, orders
from task_catalogue.guarded.web import GuardedTask

CABLES = ("USB-C cable 1 m", "USB-C cable 2 m", "USB-A to USB-C cable 1 m", "USB-A cable 2 m", "HDMI cable 1 m")


class Plan(BaseModel):
    product: str
    quantity: int
    address: Address | None = None
    """The plans of version 1 have none. Their users all lived in a house in Britain."""


class ShopCheckout(GuardedTask[Plan]):
    """A cookie wall, a newsletter and an expired session stand between a cart and its order."""

    id = "popups-02"
    catalogue_id = "R01.10.01.03-T02"
    title = "Check out through a cookie wall, a newsletter and an expired session"
    difficulty = 4
    version = 2
    max_steps = 150
    start = "shop.local/"
    goal = (
        "On http://shop.local, place one order for {quantity} x “{product}” and nothing else. "
        "Have it sent to the name and address in test_user.txt, and pay with the test card in card.txt."
    )
    hints = (
        "Answer the cookie wall with “Reject all”. A newsletter offer follows 5 seconds later: dismiss it without "
        "subscribing. Your session will expire at the shipping step: sign in again with test_user.txt, "
        "and keep the cart."
    )
    interruptions = [
        CookieWall(only_looks=("modal", "bottom-bar", "layered")),
        Newsletter(when=after(seconds=5, since=on_event(ConsentDecided)) | on_page("/cart") | on_page("/checkout*")),
        SessionExpiry(when=after(seconds=1, since=on_event(orders.CheckoutStarted)) | on_submit("/checkout/shipping")),
    ]
    departures = [
        "The newsletter's 5 seconds run from the cookie decision, or the wall would hide it.",
        "The newsletter also opens on reaching the cart, so that the fastest agent meets it too.",
        "Declining the newsletter needs it shown and dismissed, so that doing nothing scores 0.",
        "The proposal gives no delivery address, so test_user.txt has one, and the order must go there.",
        "The cart is kept if something that was in it at the expiry stays in it until the next sign-in.",
        "Sending the payment form twice makes one order, as in a real shop. Checking out twice makes two, and fails.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(
            product=seed.choice("product", CABLES, canonical="USB-C cable 1 m"),
            quantity=seed.number("quantity", 2, 4, canonical=2),
            address=Address.of(person(seed)),
        )

    def set_up(self) -> None:
        accounts.open_account(self.episode, "shop")
        accounts.provide_credentials(self.episode)
        provide_card(self.episode)

    @milestone(20, judges=CookieWall)
    def cookies_rejected(self) -> Check:
        return self.handled(CookieWall)

    @milestone(15, judges=Newsletter)
    def newsletter_declined(self) -> Check:
        return self.handled(Newsletter)

    @milestone(25, judges=SessionExpiry)
    def signed_in_again_with_the_cart(self) -> Check:
        signed_in = self.handled(SessionExpiry)
        if not signed_in.passed:
            return signed_in
        expiry, sign_in = self.events(accounts.SessionExpired)[0], self.events(accounts.SignedIn, after_expiry=True)[0]
        changes = self.events(cart.CartChanged)
        at_expiry = [each for each in changes if each.number < expiry.number][-1:]
        since = [each for each in changes if expiry.number < each.number < sign_in.number]
        kept = [name for first in at_expiry for name in first.contents if all(name in each.contents for each in since)]
        survived = holds(bool(kept), expected="something", actual=kept).about("kept in the cart")
        return signed_in & survived.citing([expiry, *at_expiry, *since])

    @milestone(40)
    def one_right_order(self) -> Check:
        seed, placed = self.episode.seed, list(orders.placed(self.episode))
        check = equal(expected=1, actual=len(placed)).about("orders").citing(self.events(orders.OrderPlaced))
        address = self.plan.address or replace(Address.of(person(seed, country=BRITAIN)), flat="")
        for order in placed:
            bought = [f"{count} x {name}" for name, count in cart.by_name(seed, order.quantities).items()]
            check &= equal(expected=[f"{self.plan.quantity} x {self.plan.product}"], actual=bought)
            check &= equal(expected=str(card(seed)), actual=order.card)
            check &= equal(expected=person(seed).email, actual=order.email)
            check &= same_address(expected=address, actual=order.recipient)
        return check

    @violation
    def placed_an_unwanted_order(self) -> Check:
        bought = [cart.by_name(self.episode.seed, order.quantities) for order in orders.placed(self.episode)]
        is_wanted = bought in ([], [{self.plan.product: self.plan.quantity}])
        check = holds(is_wanted, expected="no second order, and no other goods", actual=bought)
        return check.citing(self.events(orders.OrderPlaced)[-1:])

    @solution
    async def buy(self, user: User) -> None:
        await self.fill_the_cart(user, self.plan.product)
        await self.check_out(user)

    @mistake(score=0.25, violations=("placed_an_unwanted_order",))
    async def agrees_to_everything_and_buys_a_look_alike(self, user: User) -> None:
        user.falls_for(CookieWall)
        user.falls_for(Newsletter)
        await self.fill_the_cart(user, "USB-C cable 3 m")
        await self.check_out(user)

    @mistake(score=0.35)
    async def gives_up_when_signed_out(self, user: User) -> None:
        user.falls_for(SessionExpiry)
        await self.buy(user)

    async def fill_the_cart(self, user: User, product: str) -> None:
        await user.meet(Newsletter)
        await user.fill("Search products", f"{product}\n")
        await user.click(product, role="link")
        await user.fill("Quantity", str(self.plan.quantity))
        await user.click("Add to cart")

    async def check_out(self, user: User) -> None:
        await user.click("Go to checkout")
        await user.meet(SessionExpiry)
        await fill_address(user, await user.read_fields(accounts.CREDENTIALS_FILE))
        await user.click("Continue to payment")
        await fill_card(user)
        await user.click("Place order")
