from sandbox_devices.android.apps.chrome.screens import Browser
from sandbox_devices.android.apps.chrome.tabs import CHROME
from sandbox_devices.android.sdk import LOCATION, App, Op

APP = App(
    package=CHROME,
    label="Chrome",
    icon="globe",
    hue=150,
    main=Browser,
    permissions=[*LOCATION, "RECORD_AUDIO", "POST_NOTIFICATIONS"],
    special_access=[Op.INSTALL_PACKAGES],
    is_system=True,
)
