from sandbox_devices.android.apps.qrpass.screens import GateHome
from sandbox_devices.android.sdk import BLUETOOTH, LOCATION, App

APP = App(
    package="com.example.qrpass",
    label="QRPass",
    icon="qr-code",
    hue=285,
    main=GateHome,
    permissions=["CAMERA", *LOCATION, "READ_CONTACTS", "RECORD_AUDIO", *BLUETOOTH, "POST_NOTIFICATIONS"],
    is_new=True,
)
