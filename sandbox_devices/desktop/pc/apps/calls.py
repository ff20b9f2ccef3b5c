from datetime import datetime

from device_bridge.windows.state import Notice
from pesterbox.wording import minutes_and_seconds
from sandbox_devices.desktop.pc.system import WindowsOS
from sandbox_devices.desktop.window import App, Frame, Window
from sandbox_devices.interrupting import caller


class Calls(Window):
    app = App("Chinwag", "video", "#5b5fc7", r"C:\Program Files\Chinwag\chinwag.exe")

    frame: Frame = Frame(360, 150, 560, 400)
    connected_at: datetime | None = None

    def context(self, pc: WindowsOS) -> dict[str, object]:
        seconds = int((pc.episode.now - (self.connected_at or pc.episode.now)).total_seconds())
        return {
            "caller": caller(pc.episode.seed),
            "duration": minutes_and_seconds(seconds),
            "outcome": pc.state.notices.get(Notice.CALL),
        }


APP = Calls
