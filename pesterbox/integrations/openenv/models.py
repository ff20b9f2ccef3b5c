"""Defines what passes between OpenEnv's client and the server."""

from typing import Annotated, Any

from pydantic import Field, WrapValidator, field_serializer, model_validator
from pydantic_core import to_jsonable_python

from pesterbox import actions as pesterbox_actions
from pesterbox.actions import ScreenName
from pesterbox.extras import extra
from pesterbox.grades import Grade
from pesterbox.observations import ActionResult, Screenshot

with extra("openenv"):
    from openenv.core.env_server.types import Action, Observation, State

# The episode checks actions, so that an invalid one costs a step. pydantic's `SkipValidation` would break `/schema`.
_UNCHECKED = WrapValidator(lambda value, check: value)


class PesterboxAction(Action):
    """This is a list of Pesterbox's actions. One action by itself is also accepted."""

    actions: Annotated[list[pesterbox_actions.Action], _UNCHECKED] = Field(description="They run in order.")

    @model_validator(mode="before")
    @classmethod
    def _list_a_lone_action(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "actions" in given:
            return given
        action = {name: value for name, value in given.items() if name != "metadata"}
        return {"actions": [action], "metadata": given.get("metadata", {})}

    @field_serializer("actions")
    def _as_given(self, listed: object) -> Any:
        return to_jsonable_python(listed, fallback=lambda value: value.tolist())  # for NumPy's numbers


class PesterboxObservation(Observation):
    """The `reward` is 0 until the episode is `done`."""

    instruction: str
    step: int = Field(description="Actions taken so far.")
    time: float = Field(description="Seconds on the episode clock.")
    url: str | None = None
    screens: dict[ScreenName, Screenshot] = {}
    results: list[ActionResult] = []
    messages: list[str] = Field([], description="What the user has said since the last observation.")
    truncated: bool = Field(False, description="It is done because the steps ran out, or the operator ended it.")


class PesterboxState(State):
    """The state is for the training loop, and not for the agent."""

    task: str | None = None
    seed: int | None = None
    grade: Grade | None = Field(None, description="Null until the episode is done.")
