from sandbox_devices.android.apps.authenticator.codes import CodeList, enrol
from sandbox_devices.android.sdk import App, Op

APP = App(
    package="com.example.authenticator",
    label="Authenticator",
    icon="shield-check",
    hue=240,
    main=CodeList,
    install=enrol,
    permissions=["CAMERA", "POST_NOTIFICATIONS"],
    special_access=[Op.OVERLAY],
)
