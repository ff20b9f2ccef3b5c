"""Parses the report of the test program that shows the toast, the call and the battery dialog."""

from pydantic import BaseModel

from device_bridge.errors import DeviceError
from device_bridge.local import from_json
from device_bridge.windows.state import Notice

OUTCOMES = {
    Notice.UPDATE: ("restarted", "tonight", "pick-a-time", "dismissed"),
    Notice.CALL: ("answered", "declined", "dismissed"),
    Notice.BATTERY: ("closed", "settings"),
}


class Report(BaseModel):
    notices: dict[Notice, str]


def read_notices(text: str) -> dict[Notice, str]:
    """Refuses an unknown outcome, since a call that was "accepted" would pass for one that was not answered."""
    notices = from_json(Report, text).notices
    for notice, outcome in notices.items():
        if outcome and outcome not in OUTCOMES[notice]:
            raise DeviceError(f"the {notice} can't end as {outcome!r}; choose from {', '.join(OUTCOMES[notice])}")
    return notices
