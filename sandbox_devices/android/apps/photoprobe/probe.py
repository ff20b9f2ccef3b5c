from pydantic import BaseModel

from device_bridge.android.state import MediaItem
from sandbox_devices.android import pictures
from sandbox_devices.android.sdk import Access, AskingScreen, Group, Phone

_STATUS = {
    Access.ALLOWED: ("Full access", ""),
    Access.LIMITED: ("Limited access", "Change selection"),
}


class QueryResult(BaseModel):
    """Holds what the app's latest query of the media store returned."""

    items: list[MediaItem] = []


class MediaProbe(AskingScreen):
    refusal = "Photo access was not granted"

    def on_start(self, phone: Phone) -> None:
        self.on_resume(phone)
        if not phone.package.holds(Group.PHOTOS):
            self.ask(phone, Group.PHOTOS)

    def on_resume(self, phone: Phone) -> None:
        phone.package.write(QueryResult(items=pictures.visible_to(phone.state, phone.package.name)))

    def context(self, phone: Phone) -> dict[str, object]:
        status, button = _STATUS.get(phone.package.access(Group.PHOTOS), ("No access", "Request access"))
        return {"status": status, "button": button, "items": phone.package.read(QueryResult).items}
