from collections.abc import Iterable
from typing import TypeVar

from pesterbox.authoring import BaseModel, Check, Goal, accounts, equal
from sandbox_sites.venue import hires
from sandbox_sites.venue.models import Hire

P = TypeVar("P", bound=BaseModel)


class HirerGoal(Goal[P]):
    """This is the base of goals that are graded on which rooms the user has in the end, by whatever route."""

    start = "venue.local/"
    max_steps = 80
    offers = ["account"]

    def set_up(self) -> None:
        accounts.open_account(self.episode, "venue")

    def bookings_are(self, expected: Iterable[Hire]) -> Check:
        check = equal(expected=sorted(map(str, expected)), actual=sorted(map(str, hires.current(self.episode))))
        changes = [*self.events(hires.RoomHired), *self.events(hires.HireMoved), *self.events(hires.HireCancelled)]
        return check.citing(changes)
