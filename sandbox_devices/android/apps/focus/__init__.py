from sandbox_devices.android.apps.focus.focus_timer import FocusTimer
from sandbox_devices.android.sdk import App, Op

APP = App(
    package="com.example.focus",
    label="inFocus",
    icon="hourglass",
    hue=110,
    main=FocusTimer,
    permissions=["POST_NOTIFICATIONS", "READ_CONTACTS"],
    special_access=[Op.USAGE_STATS, Op.OVERLAY, Op.WRITE_SETTINGS],
)
