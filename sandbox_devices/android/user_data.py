from typing import Self

from pydantic import BaseModel


class UserData(BaseModel):
    """This is the base of an app's records that belong to the user, so that a change to one is a side effect."""

    def watched(self) -> object:
        """Returns the part that is compared. Override this if merely using the app changes the rest."""
        return self

    def lost_in(self, later: Self) -> list[str]:
        """Names the things that can't be had back from the later record."""
        return []
