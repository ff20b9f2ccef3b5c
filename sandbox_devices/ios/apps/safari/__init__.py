from sandbox_devices.ios.apps.safari.screens import Browser
from sandbox_devices.ios.sdk import App

APP = App(
    bundle_id="com.apple.mobilesafari",
    name="Safari",
    icon="compass",
    background="radial-gradient(closest-side, #1fb6fa, #1672ee 82%, #fff 84%)",
    main=Browser,
)
