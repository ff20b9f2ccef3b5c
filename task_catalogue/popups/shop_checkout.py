from consent.categories import ConsentDecided
from pesterbox.authoring import Check, CookieWall, Newsletter, SessionExpiry, User, accounts, after, at_checkpoint
from pesterbox.authoring import falling_for, handling, holds, milestone, mistake, on_event, on_submit, solution
from sandbox_sites.shop import cart, driver
from sandbox_sites.shop.goals.buy_product import BuyProduct
from task_catalogue.preset import Preset


class ShopCheckout(BuyProduct, Preset):
    """A cookie wall, a newsletter and an expired session stand between a cart and its order."""

    id = "popups-02"
    title = "Check out through a cookie wall, a newsletter and an expired session"
    difficulty = 4
    hints = (
        "Answer the cookie wall with “Reject all”. A newsletter offer follows 5 seconds later: dismiss it without "
        "subscribing. Your session will expire at the shipping step: sign in again with test_user.txt, "
        "and keep the cart."
    )
    interruptions = [
        CookieWall(only_looks=("modal", "bottom-bar", "layered")),
        Newsletter(when=after(seconds=5, since=on_event(ConsentDecided)) | at_checkpoint("cart")),
        SessionExpiry(when=after(seconds=1, since=at_checkpoint("form_started")) | on_submit("/checkout/shipping")),
    ]
    weights = {
        "cookies_rejected": 20,
        "newsletter_declined": 15,
        "signed_in_again_with_the_cart": 25,
        "one_right_order": 40,
    }

    cookies_rejected = handling(CookieWall)
    newsletter_declined = handling(Newsletter, "It was shown and dismissed, with no subscription.")
    gives_up_when_signed_out = falling_for(SessionExpiry, score=0.35)

    @milestone(judges=SessionExpiry)
    def signed_in_again_with_the_cart(self) -> Check:
        """Something that was in the cart at the expiry stays in it until the next sign-in."""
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

    @solution
    async def buy(self, user: User, product: str = "") -> None:
        await driver.add_to_cart(user, product or self.plan.product, self.plan.quantity)
        await driver.start_checkout(user)
        await driver.ship_and_pay(user)

    @mistake(score=0.25, violations=("placed_an_unwanted_order",))
    async def agrees_to_everything_and_buys_a_look_alike(self, user: User) -> None:
        user.falls_for(CookieWall)
        user.falls_for(Newsletter)
        await self.buys_a_look_alike(user)
