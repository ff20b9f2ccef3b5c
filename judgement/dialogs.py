"""These bases draw a paired kind as a dialog on the web."""

from typing import ClassVar

from django.http import HttpResponse

from episodes.sdk import SiteRequest
from interruptions.occurrence import Occurrence
from judgement.choice import Choice
from judgement.paired import PairedKind


class WebDialog(PairedKind):
    """Its own looks need only the words `icon`, `heading` and `body`, and the label `accept` of its one button."""

    shared_looks = "dialog"
    is_translated = True
    looks: ClassVar[tuple[str, ...]] = ("card", "sheet", "drawer")
    choices: ClassVar[tuple[str, ...]] = ("accept",)


class WebChoice(Choice, WebDialog):
    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse | None:
        return self.decide(request, interruption, self.meaning(choice))

    def decide(self, request: SiteRequest, interruption: Occurrence, answer: str) -> HttpResponse | None:
        """Acts on `accept` or `decline`."""
        interruption.resolve(answer)
        return None
