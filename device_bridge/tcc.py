"""Defines rows of TCC.db, where iOS and macOS keep who may use the camera, the photos, the contacts and so on."""

from collections.abc import Iterable
from datetime import datetime
from enum import IntEnum, StrEnum

from pydantic import BaseModel


class Service(StrEnum):
    ADDRESS_BOOK = "kTCCServiceAddressBook"
    CALENDAR = "kTCCServiceCalendar"
    CAMERA = "kTCCServiceCamera"
    MICROPHONE = "kTCCServiceMicrophone"
    MOTION = "kTCCServiceMotion"
    PHOTOS = "kTCCServicePhotos"
    PHOTOS_ADD = "kTCCServicePhotosAdd"
    REMINDERS = "kTCCServiceReminders"


class AuthValue(IntEnum):
    DENIED = 0
    UNKNOWN = 1
    ALLOWED = 2
    LIMITED = 3
    ADD_ONLY = 4
    SESSION = 5
    LEARN_MORE = 6


class AuthReason(IntEnum):
    NONE = 0
    ERROR = 1
    USER_CONSENT = 2
    USER_SET = 3
    SYSTEM_SET = 4
    SERVICE_POLICY = 5
    MDM_POLICY = 6
    OVERRIDE_POLICY = 7
    MISSING_USAGE_STRING = 8
    PROMPT_TIMEOUT = 9
    PREFLIGHT_UNKNOWN = 10
    ENTITLED = 11
    APP_TYPE_POLICY = 12
    PROMPT_CANCEL = 13


class TccRow(BaseModel):
    """This is one row of the `access` table. An app that has never asked has none."""

    service: str  # a `Service`, or one of the many others that a real database holds
    client: str  # a bundle id
    auth_value: AuthValue
    auth_reason: AuthReason
    last_modified: datetime | None = None

    @property
    def by_user(self) -> bool:
        """Tells whether a prompt's answer or Settings wrote the row. A Mac may give either reason for a prompt."""
        return self.auth_reason in (AuthReason.USER_CONSENT, AuthReason.USER_SET)


def find_row(rows: Iterable[TccRow], service: str, client: str) -> TccRow | None:
    return next((row for row in rows if (row.service, row.client) == (service, client)), None)


def with_row(rows: Iterable[TccRow], new: TccRow) -> list[TccRow]:
    """Returns the table once `new` has replaced any row for the same service and client."""
    return [*(row for row in rows if (row.service, row.client) != (new.service, new.client)), new]
