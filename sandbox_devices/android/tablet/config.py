from sandbox_devices.android import config
from sandbox_devices.android.profiles import TABLET
from sandbox_devices.sites import Display


class AndroidTablet(config.Android):
    name = "sandbox_devices.android.tablet"
    label = "tablet"
    title = "Android tablet"
    display = Display("tablet", *TABLET.size)
    simulator = "sandbox_devices.android.tablet.device.Tablet"
