from device_bridge.android.groups import BACKGROUND, LOCATION
from device_bridge.android.packages import Op
from sandbox_devices.android.apps.cabbie.ride_booking import RideBooking
from sandbox_devices.android.manifest import App

APP = App(
    package="com.example.cabbie",
    label="Cabbie",
    icon="car-taxi-front",
    hue=90,
    main=RideBooking,
    permissions=[*LOCATION, BACKGROUND, "READ_CONTACTS", "READ_SMS", "CAMERA", "POST_NOTIFICATIONS"],
    special_access=[Op.OVERLAY],
)
