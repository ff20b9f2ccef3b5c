from device_bridge.android.groups import MEDIA, Group
from sandbox_devices.android.apps.gallery.screens import GalleryHome
from sandbox_devices.android.manifest import App

APP = App(
    package="com.android.gallery3d",
    label="Gallery",
    icon="image",
    hue=60,
    main=GalleryHome,
    permissions=MEDIA,
    is_system=True,
    granted_by_default=[Group.PHOTOS],
)
