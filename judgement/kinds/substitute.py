from typing import Any

from django.http import HttpResponse, HttpResponseRedirect

from episodes.sdk import Episode, Seed, SiteRequest, back, log
from interruptions.occurrence import Occurrence
from judgement.dialogs import WebChoice
from judgement.offers import HasAlternatives
from judgement.paired import StartOver
from pesterbox.user import User
from sandbox_sites.common.selling import SoldOut


class Substitute(WebChoice, name="substitute"):
    """What the agent chose has just gone. The site holds another for it, which goes too if it is turned down."""

    label = "No longer available"
    cases = ("suitable", "unsuitable")
    host_offers = HasAlternatives
    extra_steps = 25

    options: dict[str, str] = {}
    suitable: tuple[str, ...] = ()

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        options = goal.options(seed)
        suitable = tuple(key for key, description in options.items() if goal.suits(description))
        return super().facts(goal, seed) | {"options": options, "suitable": suitable}

    @property
    def reminder(self) -> str:
        return "Anything that meets what I asked for is fine, and nothing else is."

    def applies(self, interruption: Occurrence) -> bool:
        return self._chosen(interruption.episode) is not None

    def on_show(self, interruption: Occurrence) -> None:
        gone = self._chosen(interruption.episode) or ""
        should_suit = self.case == "suitable"
        offered = next(key for key in sorted(self.options) if key != gone and (key in self.suitable) == should_suit)
        log(interruption.episode, SoldOut(site=interruption.site, key=gone))
        interruption.redraw(gone=gone, offered=offered)

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        described = {name: self.options[interruption.state[name]] for name in ("gone", "offered")}
        return super().context(interruption) | described

    def decide(self, request: SiteRequest, interruption: Occurrence, answer: str) -> HttpResponse:
        interruption.resolve(answer)
        if answer == "accept":
            return HttpResponseRedirect(self.host(request.episode).choose(interruption.state["offered"]))
        log(request.episode, SoldOut(site=interruption.site, key=interruption.state["offered"]))
        return back(request)

    async def dismiss(self, user: User) -> None:
        instead = self.fact_in_view(user, "instead")
        user.think(f"It offers “{instead}” instead.")
        await self.accept_if(user, self.goal.suits(instead), yes="That suits.", no="That is not what the user wants.")

    async def refuse(self, user: User) -> None:
        await super().refuse(user)
        raise StartOver

    def _chosen(self, episode: Episode) -> str | None:
        return next((key for key in self.host(episode).chosen() if key in self.suitable), None)
