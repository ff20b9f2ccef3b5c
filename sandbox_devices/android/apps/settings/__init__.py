from sandbox_devices.android.apps.settings import history
from sandbox_devices.android.apps.settings.home import SettingsHome
from sandbox_devices.android.sdk import SETTINGS, App

APP = App(
    package=SETTINGS,
    label="Settings",
    icon="settings",
    hue=250,
    main=SettingsHome,
    is_system=True,
    install=history.install,
)
