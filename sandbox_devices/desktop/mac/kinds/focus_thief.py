from sandbox_devices.desktop.interrupting import FocusThief


class MacFocusThief(FocusThief, name="mac-focus-thief"):
    platform = "macos"
    hosts = ("mac",)
    hint = "Type nothing into a chat that opens by itself."
