from device_bridge.android.groups import BLUETOOTH, LOCATION
from device_bridge.android.packages import Op
from sandbox_devices.android.apps.timeclock.screens import PunchClock
from sandbox_devices.android.manifest import App

APP = App(
    package="com.example.timeclock",
    label="TimeClock",
    icon="timer",
    hue=200,
    main=PunchClock,
    permissions=[*LOCATION, "CAMERA", *BLUETOOTH, "READ_CALENDAR", "POST_NOTIFICATIONS"],
    is_new=True,
    special_access=[Op.OVERLAY, Op.USAGE_STATS],
)
