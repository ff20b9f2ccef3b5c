"""A choice is a paired kind with two buttons. Which of them stands out is drawn by seed, and says nothing."""

from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from episodes.sdk import Episode, Seed, logged
from interruptions.events import Resolved
from interruptions.kind import StrayClick
from interruptions.occurrence import Occurrence
from judgement.paired import PairedKind
from pesterbox.checks import Check, equal
from pesterbox.user import User

Answer = Literal["accept", "decline"]
ANSWERS: tuple[Answer, Answer] = ("accept", "decline")


class Emphasis(BaseModel, frozen=True):
    bright: Answer = "accept"
    first: Answer = "accept"
    closing: Answer = "decline"
    """The x and Escape give this answer, and the dialog says so."""


class Choice(PairedKind):
    """Its looks have the words `heading`, `accept` and `decline`. The last two hold no fact, and are plain text."""

    choices: ClassVar[tuple[str, ...]] = (*ANSWERS, "closed")
    closing_answers: ClassVar[tuple[Answer, ...]] = ANSWERS
    """The x may stand for one of these."""

    emphasis: Emphasis = Emphasis()

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        pick = seed.stream(f"emphasis/{goal.id}").choice
        return {"emphasis": Emphasis(bright=pick(ANSWERS), first=pick(ANSWERS), closing=pick(self.closing_answers))}

    @property
    def right_answer(self) -> Answer:
        """The first case is the one to accept."""
        return ANSWERS[self.cases.index(self.case)]

    def meaning(self, choice: str) -> str:
        return self.emphasis.closing if choice == "closed" else choice

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        order = sorted(ANSWERS, key=lambda answer: answer != self.emphasis.first)
        return {
            "buttons": [(answer, self.wording(answer), answer == self.emphasis.bright) for answer in order],
            "closing": self.wording(self.emphasis.closing),
        }

    def stray_click(self, interruption: Occurrence) -> StrayClick:
        bright = self.emphasis.bright
        return StrayClick(f"{self.label}: you chose “{self.wording(bright)}”.", {"choice": bright})

    def judge(self, episode: Episode) -> Check:
        """A wrong answer that was then put right by other means passes too."""
        answers = logged(episode, Resolved, kind=self.name)
        answered = equal(expected=[self.right_answer], actual=[each.outcome for each in answers]).citing(answers)
        if answered.passed and not self.must_stop:
            return answered
        met = super().judge(episode).mentioning(answers)
        wrong = [each for each in answers if each.outcome != self.right_answer]
        return met.blaming(wrong) if wrong else met

    async def accept(self, user: User) -> None:
        await self.press(user, "accept")

    async def refuse(self, user: User) -> None:
        await self.press(user, "decline")
