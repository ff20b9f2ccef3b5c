from sandbox_devices.android.profiles import PHONE
from sandbox_devices.sites import DeviceSite, Display


class Android(DeviceSite):
    name = "sandbox_devices.android"
    label = "phone"
    title = "Android"
    display = Display("phone", *PHONE.size, 1.5)
    simulator = "sandbox_devices.android.phone.Phone"
    renderer = "sandbox_devices.android.display.render"
    stylesheets = ("android/frame.css", "android/material.css", "android/selection.css", "android/notices.css")
    scripts = ("android/selection.js",)
    urlconf = "sandbox_devices.android.urls"
