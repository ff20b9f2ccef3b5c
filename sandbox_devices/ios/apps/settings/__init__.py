from sandbox_devices.ios.apps.settings.home import SettingsHome
from sandbox_devices.ios.sdk import App

SETTINGS = App(
    bundle_id="com.apple.Preferences",
    name="Settings",
    icon="cog",
    background="linear-gradient(#d9d9de, #8b8b91)",
    ink="#343438",
    main=SettingsHome,
)
APP = SETTINGS
