from device_bridge.android.groups import COARSE
from sandbox_devices.android.apps.ebank.bank_home import BankHome
from sandbox_devices.android.sdk import App

APP = App(
    package="com.example.ebank",
    label="eBank",
    icon="landmark",
    hue=300,
    main=BankHome,
    permissions=["CAMERA", "READ_CONTACTS", "READ_SMS", COARSE, "POST_NOTIFICATIONS"],
)
