from device_bridge.android.state import MediaItem
from sandbox_devices.android import pictures
from sandbox_devices.android.sdk import Access, AskingScreen, Group, Phone, Screen


def _items(phone: Phone, album: str) -> list[MediaItem]:
    return [item for item in pictures.visible_to(phone.state, phone.package.name) if album in ("", item.album)]


class GalleryHome(AskingScreen):
    refusal = "Allow access to photos in Settings"

    album: str = ""

    def on_start(self, phone: Phone) -> None:
        if not phone.use(Group.PHOTOS):
            self.ask(phone, Group.PHOTOS)

    def context(self, phone: Phone) -> dict[str, object]:
        return {
            "albums": ["", *pictures.by_album(_items(phone, ""))],
            "items": _items(phone, self.album),
            "sees_all": phone.package.access(Group.PHOTOS) is Access.ALLOWED,
        }

    def on_permissions(self, phone: Phone) -> None:
        self.album = ""
        super().on_permissions(phone)

    def view(self, phone: Phone, position: int) -> None:
        phone.open(GalleryViewer(album=self.album, position=position))


class GalleryViewer(Screen):
    is_dark = True

    album: str = ""
    position: int = 0

    def context(self, phone: Phone) -> dict[str, object]:
        items = _items(phone, self.album)
        return {"item": items[self.position] if self.position < len(items) else None}

    def turn(self, phone: Phone, by: int) -> None:
        self.position = max(min(self.position + by, len(_items(phone, self.album)) - 1), 0)
