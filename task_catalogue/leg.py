"""A leg is one goal's place in an errand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from grading.task import ANSWER_FILE, AnyGoal
from judgement.host import Host
from judgement.paired import PairedKind
from pesterbox.user import User


@dataclass(frozen=True)
class Leg:
    goal: type[AnyGoal]
    text: str = ""
    """This is its part of the instruction, if the goal's own won't do. It must not name a field that is fed."""
    fed: Mapping[str, str] = field(default_factory=dict)
    """These fields of its plan are made from earlier legs' results, as in `{"amount": "{bills}"}`."""
    result: str = ""
    """This field of its plan is its result. The goal's solution returns that, or writes it to `answer.txt`."""
    kinds: Sequence[PairedKind] = ()

    @cached_property
    def host_type(self) -> type[Host]:
        return type(self.goal.__name__, (Host, self.goal), {"suite": None})  # a Task defaults to the catalogue

    def instruction(self, name: str) -> str:
        """Returns its text, with its fields named as they are in the errand's plan."""
        return (self.text or self.goal.goal).replace("{", f"{{{name}.")

    def fed_from(self, results: Mapping[str, object]) -> dict[str, Any]:
        return {name: self._as_field(name, text.format_map(results)) for name, text in self.fed.items()}

    def result_in(self, plan: object) -> str:
        return _as_text(getattr(plan, self.result)) if self.result else ""

    async def play(self, host: Host, user: User) -> str:
        """Goes to where the goal starts, plays its solution, and returns the result that the script has found."""
        user.use(self.goal.displays[0])
        await (user.start_from(f"http://{self.goal.start}") if user.screen == "browser" else user.home())
        found = await host.play_goal(user)
        if not self.result:
            return ""
        text = str(found or await user.read_file(ANSWER_FILE))
        is_number = self.goal.plan_type().model_fields[self.result].annotation in (int, Decimal)
        return _as_text(self._as_field(self.result, re.sub(r"[^\d.]", "", text) if is_number else text))

    def _as_field(self, name: str, text: str) -> Any:
        return TypeAdapter(self.goal.plan_type().model_fields[name].annotation).validate_python(text)


def _as_text(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, Decimal) else str(value)
