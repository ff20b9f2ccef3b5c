from device_bridge.android.groups import Group
from device_bridge.android.packages import Access, Package
from sandbox_devices.android import permissions, pictures
from sandbox_devices.android.events import MediaSelected
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen


class PhotoPicker(Screen):
    """Chooses the pictures that an app with limited access may see. Backing out of it changes nothing."""

    is_overlay = True

    package: str
    chosen: list[int] = []
    tab: str = "Photos"
    album: str = ""

    def on_start(self, phone: Phone) -> None:
        self.chosen = list(phone.state.media_grants.get(self.package, ()))

    def context(self, phone: Phone) -> dict[str, object]:
        albums = pictures.by_album(phone.state.media)
        return {
            "tabs": ("Photos", "Albums"),
            "albums": albums,
            "items": albums[self.album] if self.album else phone.state.media,
            "can_confirm": self.chosen or phone.state.media_grants.get(self.package),
        }

    def show(self, phone: Phone, tab: str, album: str = "") -> None:
        self.tab, self.album = tab, album

    def toggle(self, phone: Phone, picture: int) -> None:
        if picture in self.chosen:
            self.chosen.remove(picture)
        else:
            self.chosen.append(picture)

    def preview(self, phone: Phone, picture: int | None = None) -> None:
        phone.open(PickerPreview(pictures=list(self.chosen) if picture is None else [picture]))

    def allow(self, phone: Phone) -> None:
        if self.package in phone.state.packages:
            with phone.changing_permissions(self.package) as package:
                self.limit_access(phone, package)
                phone.state.media_grants[self.package] = sorted(self.chosen)
            names = [item.name for item in pictures.visible_to(phone.state, self.package)]
            phone.log(MediaSelected(package=self.package, pictures=names))
        self.finish(phone)

    def limit_access(self, phone: Phone, package: Package) -> None:
        permissions.choose_in_settings(package, Group.PHOTOS, Access.LIMITED)

    def cancel(self, phone: Phone) -> None:
        self.finish(phone)

    def finish(self, phone: Phone) -> None:
        phone.close()

    def on_back(self, phone: Phone) -> None:
        if self.album:
            self.album = ""
        else:
            self.cancel(phone)


class PickerPreview(Screen):
    is_dark = True

    pictures: list[int]
    position: int = 0

    def context(self, phone: Phone) -> dict[str, object]:
        item = next(each for each in phone.state.media if each.id == self.pictures[self.position])
        return {"title": f"{self.position + 1} of {len(self.pictures)}", "item": item, "chosen": _picker(phone).chosen}

    def turn(self, phone: Phone, by: int) -> None:
        self.position = min(max(self.position + by, 0), len(self.pictures) - 1)

    def toggle(self, phone: Phone) -> None:
        _picker(phone).toggle(phone, self.pictures[self.position])

    def allow(self, phone: Phone) -> None:
        phone.close()
        _picker(phone).allow(phone)


def _picker(phone: Phone) -> PhotoPicker:
    return next(screen for screen in reversed(phone.stack) if isinstance(screen, PhotoPicker))
