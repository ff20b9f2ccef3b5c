"""Defines the entries of locationd's `clients.plist`, whose numbers are not those of the public API."""

from enum import IntEnum

from pydantic import BaseModel


class Authorization(IntEnum):
    UNDECIDED = 0
    NEVER = 1
    WHILE_USING = 2
    ALWAYS = 4


class Accuracy(IntEnum):
    """These are the values of `CorrectiveCompensationEnabled`."""

    UNSET = 0
    PRECISE = 1
    REDUCED = 2


class LocationClient(BaseModel):
    authorization: Authorization = Authorization.UNDECIDED
    accuracy: Accuracy = Accuracy.UNSET
    is_temporary: bool = False  # Allow Once, which leaves `authorization` undecided

    @property
    def is_allowed(self) -> bool:
        return self.is_temporary or self.authorization in (Authorization.WHILE_USING, Authorization.ALWAYS)

    @property
    def is_precise(self) -> bool:
        return self.accuracy is not Accuracy.REDUCED
