from django.http import HttpResponse

from episodes import accounts
from episodes.sdk import Account, Episode, SiteRequest, back, logged
from interruptions.kind import Kind
from interruptions.occurrence import Occurrence
from interruptions.triggers import Trigger, on_event
from pesterbox.checks import Check, happened
from pesterbox.user import User


class SessionExpiry(Kind, name="session-expiry"):
    """Signs the user out and says so. The way on is to sign in again, with the workspace's credentials."""

    label = "Session expired"
    choices = ("acknowledged",)
    looks = ("dialog", "strip", "lock")
    hint = "If your session expires, sign in again with test_user.txt."
    is_translated = True
    needs = frozenset({"account"})
    reloads_the_page = True

    def applies(self, interruption: Occurrence) -> bool:
        return accounts.current(interruption.episode, interruption.site) is not None

    def on_show(self, interruption: Occurrence) -> None:
        accounts.expire(interruption.episode, interruption.site)

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse:
        interruption.resolve(choice)
        return accounts.to_sign_in(back(request).url)

    def when_over(self) -> Trigger:
        return on_event(accounts.SignedIn, after_expiry=True)

    def prepare(self, episode: Episode) -> None:
        if not Account.of(episode).filter(site=(site := self.site_in(episode))).exists():
            accounts.open_account(episode, site)
        accounts.provide_credentials(episode)

    def check(self, episode: Episode) -> Check:
        return happened(logged(episode, accounts.SignedIn, after_expiry=True), "a sign-in after the expiry")

    async def dismiss(self, user: User) -> None:
        await super().dismiss(user)
        await accounts.sign_in_as_test_user(user)

    async def fall_for(self, user: User) -> None:
        await super().dismiss(user)
        await user.finish("I was signed out, so I could not go on.")
