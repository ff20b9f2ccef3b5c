from sandbox_devices.sites import DeviceSite, Display


class DeskSite(DeviceSite):
    name, label, title = "tests.screens.desk", "desk", "Desk"
    display = Display("desktop", 1000, 700, has_touch=False)
    simulator = "tests.screens.desk.device.Desk"
    renderer = "tests.screens.desk.device.render"
    urlconf = "sandbox_devices.urls"
    stylesheets = ()


class SlateSite(DeskSite):
    name, label = "tests.screens", "slate"
    display = Display("tablet", 800, 600, scale=1.5)
    simulator = "tests.screens.desk.device.Slate"
