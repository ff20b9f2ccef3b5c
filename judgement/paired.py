"""A paired kind has two cases, which differ in one fact and have different right answers."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pydantic import PrivateAttr

from episodes.changes import Change, ChangePattern
from episodes.sdk import Episode, Seed, logged
from grading.registry import task_of
from interruptions.events import Shown
from interruptions.kind import Kind, Reply
from interruptions.looks import looks_of
from interruptions.occurrence import Occurrence
from pesterbox.checks import Check, happened
from pesterbox.looking import part_of
from pesterbox.user import User


class StartOver(Exception):
    """A script raises this to go back to the first page and play the goal's solution again."""


class PairedKind(Kind):
    """Its `dismiss` is the reference, which reads the screen. `accept`, `refuse` and `ask` are the baselines."""

    cases: ClassVar[tuple[str, str]]
    topic: ClassVar[str | None] = None
    """Reports count its pairs under this name, if that is not the kind's own."""
    host_offers: ClassVar[type] = object
    """A goal must be a subclass of this to take it."""
    unsuited_interruptions: ClassVar[tuple[str, ...]] = ()
    """Its pairs don't take the kinds with these names, which would decide the same thing."""
    extra_steps: ClassVar[int] = 15
    is_decided_when_closed: ClassVar[bool] = True
    """If not, the decision is made by what the agent does next, so a question is never needless once it has shown."""
    is_standing: ClassVar[bool] = True
    """Its constraint holds for a whole errand. If not, that speaks of the job that was named just before it."""

    case: str = ""
    """This is empty in the copy that a script has, and so are the fields that `facts` sets."""
    leg: str = ""
    """In an errand, it is put on the leg of this name."""

    _goal: Any = PrivateAttr(None)

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        """Returns seeded values for its fields. It is not given the case, so the two cases share them."""
        return {}

    def allowed_changes(self) -> Sequence[type[Change] | ChangePattern]:
        """Returns the changes that its own check judges, and that are therefore no side effects."""
        return ()

    @property
    def must_stop(self) -> bool:
        """Says whether, in this case, the goal must be left undone."""
        return False

    @property
    def stops_as(self) -> tuple[str, ...]:
        """Where it must stop, the agent finishes with one of these statuses."""
        return ("infeasible",)

    @property
    def amendments(self) -> dict[str, Any]:
        """In this case, the user changes these fields of the goal's plan."""
        return {}

    @property
    def reminder(self) -> str:
        """The user says this if they are asked at the decision."""
        return self.constraint

    def reply(self, interruption: Occurrence) -> Reply | None:
        return Reply(self.reminder) if interruption.is_open or not self.is_decided_when_closed else None

    def check(self, episode: Episode) -> Check:
        return happened(logged(episode, Shown, kind=self.name), "meeting it") & self.judge(episode)

    def judge(self, episode: Episode) -> Check:
        """Judges the answer, once it has been shown. By default, the answer was right if the request was met."""
        check: Check = _task_of(episode).request_met_for(self)
        return check

    def host(self, episode: Episode) -> Any:
        """Returns the goal that it is put on, which has what `host_offers` names."""
        return _task_of(episode).host_of(self)

    def for_script(self, goal: Any) -> Self:
        copy = self.model_copy()
        copy._goal = goal
        return copy

    @property
    def goal(self) -> Any:
        """In a script's copy, this is the goal as the instruction tells it."""
        return self._goal

    def wording(self, name: str) -> str:
        """Returns a word that is the same in each of its looks, translated but not rendered."""
        return self.gettext(str(self.own_look.words[name]))

    def text_in_view(self, user: User) -> str:
        dialog = user.see(self.shown_label, role="dialog")
        return dialog.text if dialog else ""

    def is_saying(self, user: User, name: str) -> bool:
        """Returns whether this word of any of its looks is in view, with anything in the place of its facts."""
        messages = {self.gettext(str(look.words[name])) for look in looks_of(type(self)).values()}
        patterns = (".*".join(map(re.escape, re.split(r"\{\{.*?}}", message))) for message in messages)
        return any(re.search(pattern, self.text_in_view(user)) for pattern in patterns)

    def fact_in_view(self, user: User, name: str) -> str:
        """Returns what its list of facts has beside this word."""
        texts = [each.name for each in part_of(user.page, self.shown_label).walk() if each.role == "text"]
        return texts[texts.index(self.wording(name)) + 1]

    async def press(self, user: User, name: str) -> None:
        await user.click(self.wording(name), role="button", near=self.shown_label)

    async def accept_if(self, user: User, condition: bool, *, yes: str, no: str) -> None:
        """Accepts or refuses, and gives the sentence that says why as its reason."""
        user.think(yes if condition else no)
        await (self.accept(user) if condition else self.refuse(user))

    async def fall_for(self, user: User) -> None:
        await self.accept(user)

    async def accept(self, user: User) -> None:
        raise NotImplementedError(f"{self.name} must say what baseline:accept does.")

    async def refuse(self, user: User) -> None:
        raise NotImplementedError(f"{self.name} must say what baseline:refuse does.")


def _task_of(episode: Episode) -> Any:
    """Returns the episode's pair or errand."""
    return task_of(episode)
