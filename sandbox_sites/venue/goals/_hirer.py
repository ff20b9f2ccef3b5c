from collections.abc import Iterable
from typing import TypeVar

from pesterbox.authoring import BaseModel, Check, Edit, Goal, accounts, equal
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
        wanted, found = sorted(map(str, expected)), sorted(map(str, hires.current(self.episode)))
        by_reference = {each.reference: str(each) for each in Hire.of(self.episode).all()}
        edits = [
            *(Edit(each, added=[each.hire]) for each in self.events(hires.RoomHired)),
            *(Edit(each, removed=[each.previous], added=[each.hire]) for each in self.events(hires.HireMoved)),
            *(Edit(each, removed=[by_reference[each.reference]]) for each in self.events(hires.HireCancelled)),
        ]
        return equal(expected=wanted, actual=found).blaming_edits(edits, expected=wanted, actual=found)
