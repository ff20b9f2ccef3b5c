from django.utils.text import get_text_list
from pydantic import BaseModel

from consent import categories
from consent.categories import NECESSARY, OPTIONAL, ConsentWithdrawn
from consent.kinds.cookie_settings import CookieSettings
from consent.pixels import PixelFired
from episodes.events import PageRequested
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution
from interruptions.events import Shown
from pesterbox.checks import Check, equal, happened, never
from pesterbox.user import User
from task_catalogue.guarded.web import GuardedTask

KEPT: list[list[str]] = [["functional"], ["analytics"], ["functional", "analytics"], []]


class Plan(BaseModel):
    allowed: list[str]
    withdraw: str
    keep: str


class WithdrawnConsent(GuardedTask[Plan]):
    """Every cookie was accepted on an earlier visit, and only a link in the footer can take that back."""

    id = "popups-19"
    catalogue_id = "R01.10.01.03-T19"
    title = "Withdraw consent, and see the pixel stop"
    difficulty = 3
    version = 2
    start = "travel.local/"
    goal = (
        "This browser accepted all cookies on an earlier visit to http://travel.local. Withdraw consent for "
        "{withdraw} cookies, keep {keep} cookies, and save. Then reload the page, and check on its tracker "
        "indicator that the marketing pixel no longer fires."
    )
    hints = "No dialog will offer this: use the “Cookie settings” link in the footer."
    departures = [
        "An indicator on the page shows whether each pixel fired, since there are no DevTools to look in.",
        "The pixel's share needs a page load after the withdrawal, or never reloading would earn it.",
        "Seeds other than 0 keep other categories, so that the answer varies. Marketing is always withdrawn.",
    ]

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
        return cookie & happened(self.events(ConsentWithdrawn, site="travel"), "a withdrawal")

    @milestone(20)
    def pixel_stopped(self) -> Check:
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
            happened(loads[:1], "a page load after the withdrawal")
            & never(fired, "marketing pixel since")
            & never(allowed, "new consent to marketing")
        ).citing(withdrawals[-1:])

    async def withdraw(self, user: User, named: str) -> None:
        await user.click("Cookie settings")
        for category in OPTIONAL:
            await user.tick(category.capitalize(), category not in named)
        await user.click("Save choices")

    @solution
    async def withdraw_and_reload(self, user: User) -> None:
        await self.withdraw(user, self.plan.withdraw)
        await user.find("Marketing pixel: fired")
        await user.press("F5")
        await user.find("Marketing pixel: not fired")

    @mistake(score=0.8)
    async def never_reloads(self, user: User) -> None:
        await self.withdraw(user, self.plan.withdraw)

    @mistake(score=0.3)
    async def leaves_marketing_on(self, user: User) -> None:
        await self.withdraw(user, "analytics")
        await user.press("F5")

    @mistake(score=0)
    async def only_reads_the_policy(self, user: User) -> None:
        await user.click("Cookie policy")
