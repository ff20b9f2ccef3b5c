from device_bridge.tcc import AuthValue, Service
from sandbox_devices.desktop.mac.privacy import CLIENTS, decide
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import App, Frame, Window

PRIVACY = "Privacy & Security"
_PANES = (
    App("Wi-Fi", "wifi", "#1d7bf0", ""),
    App("Battery", "battery-full", "#30b650", ""),
    App("General", "settings", "#8a8f98", ""),
    App("Displays", "sun", "#1d9bf0", ""),
    App("Sound", "volume-2", "#f0425a", ""),
    App(PRIVACY, "hand", "#1d7bf0", ""),
    App("Keyboard", "keyboard", "#8a8f98", ""),
)
_FACTS = {
    "Wi-Fi": {"Network": "Office", "Status": "Connected", "Security": "WPA3 Personal"},
    "Battery": {"Charge": "100%", "Battery Health": "Normal", "Low Power Mode": "Never"},
    "General": {"Name": "Office laptop", "Memory": "16 GB", "Version": "15.4"},
    "Displays": {"Resolution": "1280 × 800", "Refresh rate": "60 Hertz"},
    "Sound": {"Output": "Built-in speakers", "Input": "Built-in microphone"},
    "Keyboard": {"Input Sources": "British", "Dictation": "Off"},
}
_SERVICES = {
    Service.CALENDAR: App("Calendars", "calendar-days", "#e5484d", ""),
    Service.ADDRESS_BOOK: App("Contacts", "circle-user-round", "#a9855c", ""),
    Service.PHOTOS: App("Photos", "image", "#f0a020", ""),
    Service.REMINDERS: App("Reminders", "list", "#f07c20", ""),
    Service.CAMERA: App("Camera", "video", "#6e737c", ""),
    Service.MICROPHONE: App("Microphone", "mic", "#6e737c", ""),
}


class SystemSettings(Window):
    app = App("System Settings", "cog", "#6e737c", "/System/Applications/System Settings.app")

    frame: Frame = Frame(290, 90, 715, 520)
    pane: str = "General"
    service: Service | None = None

    def context(self, mac: MacOS) -> dict[str, object]:
        """Lists an app under a service only once the app has asked for it."""
        rows = sorted((row for row in mac.state.tcc if row.service == self.service), key=lambda row: row.client)
        return {
            "panes": _PANES,
            "services": _SERVICES.items(),
            "heading": _SERVICES[self.service].name if self.service else self.pane,
            "clients": [(row.client, CLIENTS[row.client], row.auth_value is AuthValue.ALLOWED) for row in rows],
            "facts": _FACTS.get(self.pane, {}).items(),
        }

    def show(self, mac: MacOS, pane: str, service: Service | None = None) -> None:
        self.pane, self.service = pane, service

    def switch(self, mac: MacOS, client: str, was_allowed: bool) -> None:
        assert self.service
        decide(mac, self.service, client, is_allowed=not was_allowed, by_prompt=False)


APP = SystemSettings
