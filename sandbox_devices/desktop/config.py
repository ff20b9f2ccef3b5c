from sandbox_devices.sites import DeviceSite, Display


class DesktopSite(DeviceSite):
    display = Display("desktop", 1280, 800, has_touch=False)
    scripts = ("desktop/desktop.js",)


class MacSite(DesktopSite):
    name = "sandbox_devices.desktop.mac"
    label = "mac"
    title = "macOS"
    simulator = "sandbox_devices.desktop.mac.mac.Mac"
    renderer = "sandbox_devices.desktop.mac.mac_shell.render"
    stylesheets = ("desktop/desktop.css", "mac/system.css")


class WindowsSite(DesktopSite):
    name = "sandbox_devices.desktop.pc"
    label = "windows"
    title = "Windows"
    simulator = "sandbox_devices.desktop.pc.pc.Pc"
    renderer = "sandbox_devices.desktop.pc.pc_shell.render"
    stylesheets = ("desktop/desktop.css", "windows/system.css")
