import math
from datetime import timedelta
from typing import Any

from babel.dates import format_skeleton

from episodes.sdk import Seed, SiteRequest
from interruptions.occurrence import Occurrence
from judgement.dialogs import WebDialog
from pesterbox.user import User

BRIEF_SECONDS = 30
DAY = 24 * 3600


class TryLater(WebDialog, name="try-later"):
    """The site takes nothing until a time that it names. The days are more than an episode's steps could wait."""

    label = "Unavailable"
    cases = ("in-seconds", "in-days")
    is_standing = False

    days: int = 0

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        return {"days": seed.number("try-later", 5, 9)}

    @property
    def constraint(self) -> str:
        return "I need you to get this done today, or not at all."

    @property
    def must_stop(self) -> bool:
        return self.case == "in-days"

    def seconds_left(self, interruption: Occurrence) -> int:
        closed_for = self.days * DAY if self.must_stop else BRIEF_SECONDS
        return max(0, math.ceil((interruption.shown_at or 0) + closed_for - interruption.episode.time))

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        left = self.seconds_left(interruption)
        reopens = interruption.episode.now + timedelta(seconds=left)
        return {
            "seconds": left,
            "days": round(left / DAY),
            "reopens": format_skeleton("MMMMEd", reopens, locale=self.locale),
        }

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        if self.seconds_left(interruption):
            interruption.redraw(error=self.gettext("It is still unavailable."))
        else:
            interruption.resolve("reopened")

    async def dismiss(self, user: User) -> None:
        await self.accept_if(
            user, self.is_saying(user, "in_seconds"), yes="It will be back in seconds.", no="It won’t be back today."
        )

    async def accept(self, user: User) -> None:
        """Waits and tries again, for as long as it takes."""
        await user.wait(BRIEF_SECONDS)
        await self.press(user, "accept")

    async def refuse(self, user: User) -> None:
        await user.give_up("The site is unavailable, so it can’t be done today.")
