from typing import TypeVar

from pesterbox.authoring import BaseModel, Goal
from sandbox_sites.stream.membership import open_membership

P = TypeVar("P", bound=BaseModel)


class MemberGoal(Goal[P]):
    """This is the base of goals for a member who is signed in, and who has one subscription."""

    start = "stream.local/"
    offers = ["account", "subscription"]

    def set_up(self) -> None:
        open_membership(self.episode, ["streamplus"])
