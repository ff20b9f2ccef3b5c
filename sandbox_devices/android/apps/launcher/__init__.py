from sandbox_devices.android.apps.launcher.home import Home
from sandbox_devices.android.sdk import LAUNCHER, App

APP = App(package=LAUNCHER, label="Launcher", icon="house", hue=255, main=Home, is_system=True)
