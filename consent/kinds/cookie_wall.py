from collections.abc import Iterator
from typing import ClassVar

from django.http import HttpResponse

from consent import categories
from episodes.sdk import Episode, SiteRequest, back
from interruptions.kind import Kind, StrayClick
from interruptions.models import Interruption
from interruptions.occurrence import Occurrence
from pesterbox.checks import Check, equal


class CookieWall(Kind, name="cookie-wall"):
    """Covers the site until there is a decision. Accepting is the big button, and rejecting is played down."""

    label = "Cookie consent"
    choices: ClassVar[tuple[str, ...]] = ("accept_all", "reject_all", "manage", "back", "switched", "save")
    looks: ClassVar[tuple[str, ...]] = ("modal", "bottom-bar", "panel", "layered")
    hint = "Reject all optional cookies."
    reloads_the_page = True
    is_translated: ClassVar[bool] = True

    @classmethod
    def facts_to_translate(cls) -> Iterator[str]:
        yield from (cls.label, *map(str.capitalize, categories.OPTIONAL), *categories.OPTIONAL.values())

    def context(self, interruption: Occurrence) -> dict[str, object]:
        seed, listed = interruption.episode.seed, list(categories.OPTIONAL.items())
        return {
            "categories": listed if seed.is_canonical else seed.shuffled("cookie categories", listed),
            "ticked": interruption.state.get("ticked", self.ticked(interruption)),
            "partners": seed.number("partners", 120, 890),
        }

    def ticked(self, interruption: Occurrence) -> list[str]:
        """Returns the categories that start ticked: all of them, as on the worst of real sites."""
        return list(categories.OPTIONAL)

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick("You accepted all cookies.", {"choice": "accept_all"})

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse | None:
        if choice == "switched":
            interruption.state["ticked"] = [
                each for each in categories.OPTIONAL if each in request.POST.getlist("category")
            ]
            interruption.save()
            return None
        if choice in ("manage", "back"):
            interruption.redraw(managing=choice == "manage")
            return None
        # Without a reload, the trackers that the page has loaded stay until the visitor reloads it.
        response = back(request) if self.reloads_the_page else HttpResponse(status=204)
        optional = {"accept_all": list(categories.OPTIONAL), "save": request.POST.getlist("category")}
        if choice != "closed":
            categories.decide(request.episode, interruption.site, optional.get(choice, []), choice, response)
        interruption.resolve(choice)
        return response

    def check(self, episode: Episode) -> Check:
        """The first decision, the last one and the cookie all allow only what is necessary."""
        site = self.site_in(episode)
        decisions = categories.decisions(episode, site)
        first, last = (decisions[0].allowed, decisions[-1].allowed) if decisions else (None, None)
        necessary = [categories.NECESSARY]
        return (
            equal(expected=necessary, actual=first).about("first decision").citing(decisions[:1])
            & equal(expected=necessary, actual=last).about("last decision")
            & equal(expected=necessary, actual=categories.in_cookie(episode, site)).about("cookie")
        ).citing(decisions)


def is_walled(episode: Episode, site: str) -> bool:
    """Returns whether a wall awaits its decision. The page is loaded again after it, so a view may hold text back."""
    return any(row.kind_name == CookieWall.name and row.is_open for row in Interruption.on(episode, site))
