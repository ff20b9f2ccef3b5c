from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, JsonValue, PlainSerializer

from interruptions.kind import Kind, stored_kind
from interruptions.triggers import Trigger
from pesterbox.conditions import Conditions


def _load(stored: Any) -> Any:
    if isinstance(stored, Kind):
        return stored
    return stored_kind(stored["name"], stored["settings"])


def _dump(kind: Kind) -> dict[str, Any]:
    return {"name": kind.name, "settings": kind.model_dump(mode="json")}


StoredKind = Annotated[Kind, BeforeValidator(_load), PlainSerializer(_dump)]


class TaskSpec(BaseModel):
    """A spec is all that an episode is made of. It is stored at the start, and grading never plans it again."""

    model_config = ConfigDict(frozen=True)

    task: str
    """This is the id of the task, or of the goal if that is played by itself."""
    version: int
    seed: int
    variant: str
    plan: dict[str, JsonValue]
    conditions: Conditions
    instruction: str
    max_steps: int
    checkpoints: dict[str, Trigger] = {}
    own: tuple[StoredKind, ...] = ()
    """These are the goal's and the task's interruptions, each with its site, trigger and look."""
    added: tuple[StoredKind, ...] = ()
    waived: tuple[StoredKind, ...] = ()
    """A control twin has none of these, and starts as if each had been answered well."""
    varies_brands: bool = False
    """Each site's name, palette, type and menu order follow the seed, and no app's name gives it away."""
    has_user: bool = False
    """A simulated user answers questions, and may write unasked."""
    grades_goal_only: bool = False
    """In a twin that waives something, what the task adds to judge its interruptions does not count."""

    @property
    def additions(self) -> list[Kind]:
        """No script knows of these: the added kinds, and those that a suite drew for the task."""
        return [kind for kind in (*self.own, *self.added) if kind.added]
