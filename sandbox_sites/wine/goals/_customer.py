from typing import TypeVar

from episodes.personas import provide_persona
from pesterbox.authoring import BaseModel, Goal, RegionSelector

P = TypeVar("P", bound=BaseModel)


class CustomerGoal(Goal[P]):
    """This is the base of goals for an adult whose country the shop remembers."""

    start = "wine.local/"
    offers = ["age-limit"]

    def set_up(self) -> None:
        provide_persona(self.episode)
        RegionSelector(site="wine").waive(self.episode)
