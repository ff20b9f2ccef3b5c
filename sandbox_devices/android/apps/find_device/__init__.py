from sandbox_devices.android.apps.find_device.device_finder import DeviceFinder
from sandbox_devices.android.sdk import BACKGROUND, LOCATION, App, Group

APP = App(
    package="com.example.finddevice",
    label="Find Device",
    icon="locate-fixed",
    hue=150,
    main=DeviceFinder,
    permissions=[*LOCATION, BACKGROUND, "POST_NOTIFICATIONS"],
    is_system=True,
    system_fixed=[Group.LOCATION],
    can_be_admin=True,
)
