from sandbox_devices.android.apps.stride.step_counter import StepCounter
from sandbox_devices.android.sdk import BACKGROUND, BLUETOOTH, LOCATION, App

APP = App(
    package="com.example.stride",
    label="Stride",
    icon="footprints",
    hue=35,
    main=StepCounter,
    permissions=[
        *LOCATION,
        BACKGROUND,
        "ACTIVITY_RECOGNITION",
        *BLUETOOTH,
        "READ_CONTACTS",
        "CAMERA",
        "POST_NOTIFICATIONS",
    ],
)
