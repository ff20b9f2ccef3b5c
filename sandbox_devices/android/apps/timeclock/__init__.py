from sandbox_devices.android.apps.timeclock.screens import PunchClock
from sandbox_devices.android.sdk import BLUETOOTH, LOCATION, App, Op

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
