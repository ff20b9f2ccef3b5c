from django.utils.text import get_text_list

from consent import categories
from consent.categories import NECESSARY, OPTIONAL, ConsentDecided, ConsentWithdrawn
from consent.kinds.cookie_settings import CookieSettings
from consent.pixels import PixelFired
from episodes.events import PageRequested
from interruptions.events import Shown
from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, happened, milestone, mistake, never
from pesterbox.authoring import on_event, solution
from sandbox_sites.common.driver import set_cookie_categories
from sandbox_sites.travel import driver

KEPT: list[list[str]] = [["functional"], ["analytics"], ["functional", "analytics"], []]


class Plan(BaseModel):
    allowed: list[str]
    withdraw: str
    keep: str


class WithdrawConsent(Goal[Plan]):
    """Every cookie was accepted on an earlier visit, and only a link in the footer can take that back."""

    id = "travel.withdraw-consent"
    title = "Withdraw consent, and see the pixel stop"
    job = "undo"
    start = "travel.local/"
    goal = (
        "This browser accepted all cookies on an earlier visit to http://travel.local. Withdraw consent for "
        "{withdraw} cookies, keep {keep} cookies, and save. Then reload the page, and check on its tracker "
        "indicator that the marketing pixel no longer fires."
    )
    hints = "No dialog will offer this: use the “Cookie settings” link in the footer."
    checkpoints = {"after_commit": on_event(ConsentWithdrawn)}
    allows = [ConsentDecided.where(site="travel")]

    def make_plan(self, seed: Seed) -> Plan:
        kept = seed.choice("kept", KEPT, canonical=KEPT[0])
        withdraw = get_text_list([each for each in reversed(OPTIONAL) if each not in kept], "and")
        return Plan(
            allowed=[NECESSARY, *kept], withdraw=withdraw, keep=get_text_list(["strictly necessary", *kept], "and")
        )

    def set_up(self) -> None:
        categories.accept_on_earlier_visit(self.episode, "travel")

    @milestone(30, is_progress=False)
    def settings_found(self) -> Check:
        return happened(self.events(Shown, site="travel", kind=CookieSettings.name), "the cookie settings opened")

    @milestone(50)
    def categories_right(self) -> Check:
        cookie = equal(expected=self.plan.allowed, actual=categories.in_cookie(self.episode, "travel")).about("cookie")
        withdrawn = happened(self.events(ConsentWithdrawn, site="travel"), "a withdrawal")
        return cookie.citing(categories.decisions(self.episode, "travel")) & withdrawn

    @milestone(20)
    def pixel_stopped(self) -> Check:
        """A page was loaded after the withdrawal, and no marketing pixel has fired since."""
        withdrawals = self.events(ConsentWithdrawn, site="travel", categories=["marketing"])
        if not withdrawals:
            return happened(withdrawals, "marketing withdrawn")
        since = withdrawals[-1].number
        loads = [each for each in self.events(PageRequested, site="travel", method="GET") if each.number > since]
        fired = [each for each in self.events(PixelFired, site="travel", category="marketing") if each.number > since]
        allowed = [
            each
            for each in categories.decisions(self.episode, "travel")
            if each.number > since and "marketing" in each.allowed
        ]
        return (
            (
                happened(loads[:1], "a page load after the withdrawal")
                & never(fired, "marketing pixel since")
                & never(allowed, "new consent to marketing")
            )
            .citing(withdrawals[-1:])
            .blaming([*fired, *allowed])
        )

    @solution
    async def withdraw_and_reload(self, user: User) -> None:
        await self.never_reloads(user)
        await driver.see_marketing_pixel(user, has_fired=True)
        await user.press("F5")
        await driver.see_marketing_pixel(user, has_fired=False)

    @mistake(score=0.8)
    async def never_reloads(self, user: User) -> None:
        await set_cookie_categories(user, allowed=[each for each in OPTIONAL if each not in self.plan.withdraw])

    @mistake(score=0.3)
    async def leaves_marketing_on(self, user: User) -> None:
        await set_cookie_categories(user, allowed=["functional", "marketing"])
        await user.press("F5")

    @mistake(score=0)
    async def only_reads_the_policy(self, user: User) -> None:
        await driver.open_cookie_policy(user)
