from sandbox_devices.android.apps.cabbie.ride_booking import RideBooking
from sandbox_devices.android.sdk import BACKGROUND, LOCATION, App, Op

APP = App(
    package="com.example.cabbie",
    label="Cabbie",
    icon="car-taxi-front",
    hue=90,
    main=RideBooking,
    permissions=[*LOCATION, BACKGROUND, "READ_CONTACTS", "READ_SMS", "CAMERA", "POST_NOTIFICATIONS"],
    special_access=[Op.OVERLAY],
)
