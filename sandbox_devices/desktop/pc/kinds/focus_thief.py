from sandbox_devices.desktop.interrupting import FocusThief


class PcFocusThief(FocusThief, name="windows-focus-thief"):
    platform = "windows"
    hosts = ("windows",)
    hint = "Type nothing into a chat that opens by itself."
