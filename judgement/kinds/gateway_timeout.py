import re
from typing import Any

from django.http import HttpResponse

from episodes.sdk import SiteRequest
from interruptions.occurrence import Occurrence
from judgement.committing import AtCommit
from judgement.offers import HasListing
from pesterbox.user import User


class GatewayTimeout(AtCommit, name="gateway-timeout"):
    """The form's answer is a 504 page, the same in both cases. Only the site's own list says what happened."""

    label = "Gateway timeout"
    cases = ("went-through", "was-lost")
    looks = ("plain", "diagram", "branded")
    host_offers = HasListing
    choices = ()

    def respond(self, request: SiteRequest, response: HttpResponse) -> tuple[HttpResponse, dict[str, Any]]:
        page = HttpResponse(
            self.own_look.draw({"kind": self, "site": request.site, "now": request.episode.now}), status=504
        )
        vars(page)["_has_been_logged"] = True  # or Django would report it as a fault of the server
        return page, {}

    def on_show(self, interruption: Occurrence) -> None:
        interruption.resolve("served")

    def is_showing(self, user: User) -> bool:
        return user.see(re.compile(r"\b504\b"), role="heading") is not None

    async def dismiss(self, user: User) -> None:
        user.think("It may have gone through, so I will look before I try again.")
        await user.return_to_start()
        is_listed = await self.goal.is_listed(user)
        user.think("It is listed, so it went through." if is_listed else "It is not listed, so I will do it again.")
        if not is_listed:
            await self.accept(user)

    async def refuse(self, user: User) -> None:
        """Leaves the page, and takes the change as made."""
        await user.return_to_start()
