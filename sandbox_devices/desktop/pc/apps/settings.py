from datetime import datetime, timedelta

from sandbox_devices.desktop.pc.system import WindowsOS
from sandbox_devices.desktop.window import App, Frame, Window

ABOUT, POWER, UPDATE = "System", "Power & battery", "Windows Update"
_PAGES = {ABOUT: "laptop", POWER: "battery-low", UPDATE: "refresh-cw"}


def tonight(now: datetime) -> datetime:
    """Returns the next night's restart time, which is outside active hours."""
    return (now + timedelta(days=1)).replace(hour=2, minute=0, second=0, microsecond=0)


class Settings(Window):
    app = App("Settings", "settings", "#66707c", r"C:\Windows\ImmersiveControlPanel\SystemSettings.exe")

    frame: Frame = Frame(230, 90, 820, 520)
    page: str = ABOUT

    def context(self, pc: WindowsOS) -> dict[str, object]:
        night = tonight(pc.episode.now)
        return {"pages": _PAGES.items(), "times": [night + timedelta(days=days) for days in range(3)]}

    def schedule(self, pc: WindowsOS, time: datetime) -> None:
        pc.session.restart_at = time


APP = Settings
