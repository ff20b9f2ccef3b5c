from typing import Any

from pydantic import BaseModel

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.state import MediaItem
from sandbox_devices.android import pictures
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.system.permission_dialog import request_permissions

_STATUS = {
    Access.ALLOWED: ("Full access", ""),
    Access.LIMITED: ("Limited access", "Change selection"),
}


class QueryResult(BaseModel):
    """Holds what the app's latest query of the media store returned."""

    items: list[MediaItem] = []


class MediaProbe(Screen):
    def on_start(self, phone: Phone) -> None:
        self.on_resume(phone)
        if not phone.package.holds(Group.PHOTOS):
            self.ask(phone)

    def on_resume(self, phone: Phone) -> None:
        phone.package.write(QueryResult(items=pictures.visible_to(phone.state, phone.package.name)))

    def context(self, phone: Phone) -> dict[str, Any]:
        status, button = _STATUS.get(phone.package.access(Group.PHOTOS), ("No access", "Request access"))
        return {"status": status, "button": button, "items": phone.package.read(QueryResult).items}

    def ask(self, phone: Phone) -> None:
        request_permissions(phone, Group.PHOTOS)

    def on_permissions(self, phone: Phone) -> None:
        if not phone.use(Group.PHOTOS):
            phone.toast("Photo access was not granted")
