from sandbox_devices.android.apps.nosh.takeaways import Takeaways
from sandbox_devices.android.sdk import LOCATION, App

APP = App(
    package="com.example.nosh",
    label="Nosh",
    icon="utensils",
    hue=15,
    main=Takeaways,
    permissions=[*LOCATION, "READ_CONTACTS", "READ_SMS", "CAMERA", "POST_NOTIFICATIONS"],
)
