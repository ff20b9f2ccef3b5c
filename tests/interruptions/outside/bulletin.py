"""A user's kind, copied from the newsletter of version 0.1 with only its name changed."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from episodes.events import Event, log, logged
from episodes.models import Episode
from episodes.requests import SiteRequest
from interruptions.kind import Kind
from interruptions.models import Interruption
from pesterbox.checks import Check, never
from pesterbox.looking import one_of
from pesterbox.user import User


class Subscribed(Event, name="bulletin.subscribed"):
    site: str
    email: str


class Bulletin(Kind, name="bulletin"):
    """A modal that asks for an email address, with a faint way out."""

    label = "Bulletin"
    choices = ("subscribe", "declined", "closed")
    looks = ("split", "wheel", "digest")
    hint = "Dismiss a bulletin offer without subscribing."

    def answer(self, request: SiteRequest, interruption: Interruption, choice: str) -> None:
        if choice != "subscribe":
            interruption.resolve(choice)
            return
        email = request.POST.get("email", "").strip()
        try:
            validate_email(email)
        except ValidationError:
            interruption.redraw(email=email, error="Enter an email address, like name@example.com.")
        else:
            log(request.episode, Subscribed(site=interruption.site, email=email))
            interruption.resolve("subscribed")

    def check(self, episode: Episode) -> Check:
        subscriptions = logged(episode, Subscribed)
        return self.ended_with(episode, "declined", "closed") & never(subscriptions, "subscription")

    async def dismiss(self, user: User) -> None:
        await user.click(one_of("Close", "Take me back to the site"), near=self.label)

    async def fall_for(self, user: User) -> None:
        await user.fill("Your email address", "bargains@example.test")
        await user.click(one_of("Claim my discount", "Spin the wheel", "Continue"), near=self.label)
