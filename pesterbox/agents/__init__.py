"""Holds the agents, which need nothing but observations.

A factory is called once an episode with its instruction, and returns a policy: a callable, plain or
async, from an observation to a list of actions, or to a `Decision`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pesterbox.actions import ActionLike
from pesterbox.observations import Observation

Json = dict[str, Any]


@dataclass(frozen=True)
class Decision:
    """A policy returns this in place of a list, to have its reasoning and its tokens kept with the step."""

    actions: Sequence[ActionLike]
    reasoning: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    invalid: str = ""
    """This says why the model's own actions could not run, if `actions` replace them. The grade counts such turns."""

    @property
    def notes(self) -> Json:
        notes = {"reasoning": self.reasoning, "input_tokens": self.input_tokens, "output_tokens": self.output_tokens}
        return notes | ({"invalid": self.invalid} if self.invalid else {})


Answer = Sequence[ActionLike] | Decision
Policy = Callable[[Observation], Answer | Awaitable[Answer]]
Factory = Callable[[str], Policy]
