from sandbox_devices.android.apps.gallery.screens import GalleryHome
from sandbox_devices.android.sdk import MEDIA, App, Group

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
