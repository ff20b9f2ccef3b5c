from sandbox_devices.sites import DeviceSite, Display


class IosSite(DeviceSite):
    renderer = "sandbox_devices.ios.display.render"
    stylesheets = ("ios/frame.css", "ios/controls.css", "ios/notices.css")
    scripts = ("ios/focus.js", "ios/handles.js", "ios/drop_preview.js")


class IPhoneSite(IosSite):
    name = "sandbox_devices.ios"
    label = "iphone"
    title = "iPhone"
    display = Display("phone", 402, 874, 1.5)
    simulator = "sandbox_devices.ios.device.IPhone"


class IPadSite(IosSite):
    name = "sandbox_devices.ios.ipad"
    label = "ipad"
    title = "iPad"
    display = Display("tablet", 1180, 820)
    simulator = "sandbox_devices.ios.device.IPad"
