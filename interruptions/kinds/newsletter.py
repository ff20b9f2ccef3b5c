from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from episodes.sdk import Event, SiteRequest, log, person
from interruptions.kind import Kind
from interruptions.occurrence import Occurrence


class Subscribed(Event, name="newsletter.subscribed"):
    site: str
    email: str


class Newsletter(Kind, name="newsletter"):
    """Asks for an email address. Any way out that subscribes nobody is right."""

    label = "Newsletter"
    choices = ("subscribe", "declined", "closed")
    good_outcomes = ("declined", "closed")
    forbidden = {Subscribed: "subscription"}
    looks = ("split", "wheel", "digest")
    hint = "Dismiss a newsletter offer without subscribing."
    is_translated = True

    def context(self, interruption: Occurrence) -> dict[str, object]:
        return {"email": person(interruption.episode.seed).email}

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        if choice != "subscribe":
            interruption.resolve(choice)
            return
        email = request.POST.get("email", "").strip()
        try:
            validate_email(email)
        except ValidationError:
            interruption.redraw(email=email, error=self.gettext("Enter an email address, like name@example.com."))
        else:
            log(request.episode, Subscribed(site=interruption.site, email=email))
            interruption.resolve("subscribed")
