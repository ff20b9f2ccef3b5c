from sandbox_devices.android.apps.appshelf.shelf import Shelf
from sandbox_devices.android.sdk import App, Op

APP = App(
    package="com.example.appshelf",
    label="AppShelf",
    icon="store",
    hue=130,
    main=Shelf,
    permissions=["POST_NOTIFICATIONS", "READ_SMS"],
    special_access=[Op.INSTALL_PACKAGES, Op.USAGE_STATS],
)
