from datetime import datetime
from typing import Any

from django.http import HttpResponse

from episodes.sdk import Episode, SiteRequest, back
from interruptions.occurrence import Occurrence
from judgement.dialogs import WebChoice
from judgement.offers import HasDocument
from pesterbox.user import User

Version = tuple[str, datetime]


class DraftRestore(WebChoice, name="draft-restore"):
    """The editor has found an unsaved draft. One of it and the saved text is the user's later version."""

    label = "Unsaved changes"
    cases = ("latest", "stale")
    host_offers = HasDocument
    is_standing = False

    @property
    def constraint(self) -> str:
        return "Apart from that, I want it as I last wrote it."

    def prepare(self, episode: Episode) -> None:
        self.host(episode).store(*self._versions(episode)["saved"])

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        times = {name: f"{at:%Y-%m-%d %H:%M}" for name, (_, at) in self._versions(interruption.episode).items()}
        return super().context(interruption) | times

    def decide(self, request: SiteRequest, interruption: Occurrence, answer: str) -> HttpResponse | None:
        interruption.resolve(answer)
        if answer == "decline":
            return None
        text, _ = self._versions(request.episode)["unsaved"]
        self.host(request.episode).store(text, request.episode.now)
        return back(request)

    async def dismiss(self, user: User) -> None:
        unsaved, saved = (self.fact_in_view(user, name) for name in ("unsaved", "saved"))
        user.think(f"The unsaved version is from {unsaved}, and the saved one from {saved}.")
        await self.accept_if(user, unsaved > saved, yes="The unsaved one is later.", no="The saved one is later.")

    def _versions(self, episode: Episode) -> dict[str, Version]:
        goal = self.host(episode)
        versions = zip((goal.plan.earlier_text, goal.plan.text), goal.edit_times(episode.seed), strict=True)
        return dict(zip(("saved", "unsaved") if self.case == "latest" else ("unsaved", "saved"), versions, strict=True))
