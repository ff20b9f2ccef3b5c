from collections.abc import Sequence
from typing import Any, ClassVar

from grading.task import AnyGoal, Task

CATALOGUES = {"popups": "R01.10.01.03", "mobile": "R01.11.01.02"}


class Preset(Task[Any]):
    """A preset is one of the catalogue's tasks: a goal, with the interruptions and weights of its proposal."""

    departures: ClassVar[Sequence[str]] = ()
    """Each of these is a weight or a check that differs from the proposal's, with the reason."""
    revisions: ClassVar[int] = 1
    """Its version is its goal's plus this, so that a change to either raises it."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        catalogue, _, number = cls.id.partition("-")
        is_ours = cls.__module__.startswith(f"{__package__}.")  # a user's subclass of a preset is not
        cls.catalogue_id = f"{CATALOGUES[catalogue]}-T{number}" if is_ours else None
        if is_ours:
            cls.version = cls.goal_type().version + cls.revisions
        cls.side_effects_fail = not is_ours  # the catalogue's own verifiers fix its scores


def whole_goal(
    task_id: str, goal: type[AnyGoal], *departures: str, difficulty: int, revisions: int = 1
) -> type[AnyGoal]:
    """Returns the preset that is this goal as it stands."""
    members = {"id": task_id, "difficulty": difficulty, "departures": departures, "revisions": revisions}
    return type(goal.__name__, (goal, Preset), members | {"__module__": f"{__package__}.whole_goals"})
