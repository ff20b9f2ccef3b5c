from pathlib import Path

from pydantic import BaseModel

from sandbox_devices.device import Device, DeviceSession
from sandbox_devices.embedding import WebFrame
from sandbox_devices.screen import Screen


class Top(Screen):
    page: WebFrame = WebFrame(address="files.local/")
    typed: str = ""
    heard: str = ""
    mode: str = "shown"

    def hear(self, device, what):
        self.heard += f" {what}"

    def dragged(self, device, gesture):
        self.hear(device, f"drag{gesture.dx:g}")

    def switch(self, device, mode):
        self.mode = mode

    def go(self, device):
        self.page.go_to(self.typed)

    def back(self, device):
        self.page.go_back()


class Session(DeviceSession):
    top: Top = Top()


class Nothing(BaseModel):
    pass


class Desk(Device):
    host = "desk"
    styled_folders = [Path(__file__).parent]
    state_type, session_type = Nothing, Session

    @classmethod
    def factory_state(cls, seed):
        return Nothing()

    def open(self, screen): ...


def render(desk, offers):
    return offers.render(desk.session.top, desk)


class Slate(Desk):
    host = "slate"
