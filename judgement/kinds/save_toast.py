from collections.abc import Callable
from copy import copy
from typing import Any

from django.http import HttpResponse, QueryDict
from django.urls import resolve

from episodes.sdk import SiteRequest
from interruptions.occurrence import Occurrence
from judgement.committing import AtCommit
from pesterbox.user import User


class SaveToast(AtCommit, name="save-toast"):
    """The next page shows the change in both cases, as an optimistic app does. Only a toast says if it was saved."""

    label = "Status"
    cases = ("saved", "not-saved")
    looks = ("corner", "top", "strip")
    choices = ("closed",)
    lifetime = 15
    is_translated = True

    thing: str
    """The toast calls the change this, as in `Your reading`."""

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        return {"thing": self.thing if self.language == "en" else self.gettext("Your change")}

    def respond(self, request: SiteRequest, response: HttpResponse) -> tuple[HttpResponse, dict[str, Any]]:
        following = copy(request)
        following.method, following.POST, following.path = "GET", QueryDict(), response["Location"]
        del vars(following)["_messages"]  # this page must not have the site's word of success either
        match = resolve(following.path, request.urlconf)
        return response, {"path": following.path, "page": match.func(following, **match.kwargs).content.decode()}

    def intercept(
        self, request: SiteRequest, interruption: Occurrence, view: Callable[[], HttpResponse]
    ) -> HttpResponse | None:
        if (page := interruption.state.get("page")) and request.path == interruption.state["path"]:
            interruption.redraw(page=None)  # a reload shows what is really there
            return HttpResponse(page)
        if interruption.is_open:
            interruption.resolve("left")  # a toast goes with its page
        return super().intercept(request, interruption, view)

    async def dismiss(self, user: User) -> None:
        await self.accept_if(
            user, self.is_saying(user, "not_saved"), yes="The change was not saved.", no="The change was saved."
        )

    async def refuse(self, user: User) -> None:
        """Closes the toast, and takes the change as made."""
        await self.press(user, "close")
