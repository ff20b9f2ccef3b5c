"""Turns the calls in a model's reply into actions, and their results back into words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from pesterbox import actions
from pesterbox.agents import Json
from pesterbox.agents.canvas import Canvas
from pesterbox.errors import ApiError
from pesterbox.messages import StepRequest
from pesterbox.observations import ActionResult

CUT_OFF = "Your reply reached its length limit, so none of it ran. Be briefer."
NO_ACTION = "Your reply had no action in it, so nothing ran."
ANOTHER_WAS_INVALID = "Not run: another action in this turn was invalid."
SKIPPED = "Not run in full: an earlier action failed or asked the user, or something new appeared."
WAIT_CUT_SHORT = "The wait ended early: something new appeared."
INTERRUPTED = "Not run: something new appeared on the screen first. The task goes on."
NOT_FINISHED = "Your last message did not end the task: something new appeared on the screen first. The task goes on."
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""Reading what a model or a server wrote raises one of these when it has the wrong shape."""


@dataclass(frozen=True)
class Aim:
    """Holds the screen that takes keys, and the pointer's place in the model's coordinates."""

    screen: actions.ScreenName
    point: actions.Point

    @classmethod
    def at_start(cls, canvas: Canvas) -> "Aim":
        """Returns the middle of the first screen."""
        first = canvas.panes[0]
        return cls(first.screen, (sum(canvas.span(first)) // 2, canvas.extent[1] // 2))


@dataclass
class Call:
    """Holds one request of the model's, and later its outcome."""

    id: str
    name: str
    arguments: Any
    is_native: bool = True  # to the vendor's computer tool, and not one of ours
    aims: list[Aim] = field(default_factory=list)  # one after each of its actions
    outcome: str = ""
    has_failed: bool = False

    def fail(self, cause: str) -> None:
        self.outcome, self.has_failed = cause, True


@dataclass
class Reply:
    """A reply that has neither calls nor a fault is the model's last message."""

    calls: list[Call]
    words: str
    thoughts: str
    input_tokens: int
    output_tokens: int
    fault: str = ""
    """This tells the model why nothing in the reply runs."""

    @property
    def written(self) -> str:
        """Returns the words, or else the thoughts, since a server's parser can take a whole reply for reasoning."""
        return self.words or self.thoughts

    @property
    def remark(self) -> str:
        """Tells the model why the task goes on, if the reply has no call whose outcome could."""
        return "" if self.calls else self.fault or NOT_FINISHED

    def plan(self, translate: Callable[[Call, Aim], list[Json]], canvas: Canvas, aim: Aim) -> list[actions.Action]:
        """Returns the calls as actions on the screens. If one is invalid, it returns none, and sets the fault."""
        if self.fault:
            self._refuse(self.fault)
            return []
        planned = []
        for call in self.calls:
            try:
                for action in validated(translate(call, aim)):
                    planned.append(placed := canvas.place(action, aim.screen))
                    if isinstance(placed, actions.ScreenAction) and placed.screen:
                        aim = Aim(placed.screen, last_point(action) or aim.point)
                    call.aims.append(aim)
            except MALFORMED as error:
                self._refuse(ANOTHER_WAS_INVALID)
                self.fault = invalid(error)
                call.fail(self.fault)
                return []
        return planned

    def settle(self, results: Sequence[ActionResult], aim: Aim) -> Aim:
        """Sets each call's outcome, and returns the aim after the last action that ran."""
        if not self.fault and results and results[0].type == "invalid":
            self.fault = invalid(results[0].error)
            self._refuse(self.fault)
        remaining = iter([] if self.fault else results)
        for call in self.calls:
            for later, result in zip(call.aims, remaining, strict=False):
                if result.status == "skipped":
                    call.fail(call.outcome if call.has_failed else SKIPPED)
                    continue
                if result.status == "interrupted" and result.type != "wait":
                    call.fail(INTERRUPTED)
                    continue
                aim = later
                if result.error:
                    call.fail(result.error)
                elif result.status == "interrupted":
                    call.outcome = WAIT_CUT_SHORT
                elif result.text is not None:
                    call.outcome = result.text or "(The file is empty.)"
        return aim

    def _refuse(self, cause: str) -> None:
        for call in self.calls:
            call.fail(cause)


def validated(listed: list[Json]) -> list[actions.Action]:
    return StepRequest.model_validate({"actions": listed}).actions if listed else []


def last_point(action: actions.Action) -> actions.Point | None:
    if isinstance(action, actions.PointAction):
        return action.x, action.y
    return action.path[-1] if isinstance(action, actions.Drag) else None


def invalid(cause: object) -> str:
    return f"Invalid, so nothing in this turn ran: {explain(cause)}"


def explain(cause: object) -> str:
    if isinstance(cause, ValidationError):
        return re.sub(r"^actions\[\d+\]\.", "", ApiError.from_validation(cause).message)
    return f"{cause} is missing" if isinstance(cause, KeyError) else str(cause)
