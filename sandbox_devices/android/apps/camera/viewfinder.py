from django.templatetags.static import static

from device_bridge.android.state import MediaItem
from sandbox_devices.android.apps import gallery
from sandbox_devices.android.apps.gallery.screens import GalleryViewer
from sandbox_devices.android.sdk import AskingScreen, Group, Phone
from sandbox_devices.pictures import IN_FRONT_OF_CAMERA

ALBUM = "Camera"


class CameraViewfinder(AskingScreen):
    is_dark = True
    refusal = "Allow the Camera permission in Settings"

    has_grid: bool = False

    def on_start(self, phone: Phone) -> None:
        self.ask(phone, Group.CAMERA)

    def context(self, phone: Phone) -> dict[str, object]:
        return {
            "can_see": phone.package.holds(Group.CAMERA),
            "scene": static(f"device/pictures/{IN_FRONT_OF_CAMERA}.svg"),
            "latest": next((item for item in phone.state.media if item.album == ALBUM), None),
        }

    def take_photo(self, phone: Phone) -> None:
        media = phone.state.media
        number = max((item.id for item in media), default=0) + 1
        media.insert(0, MediaItem(id=number, name=f"IMG_{number}.jpg", album=ALBUM, taken=phone.episode.now))

    def review(self, phone: Phone) -> None:
        phone.launch(gallery.APP.package, GalleryViewer(album=ALBUM))
