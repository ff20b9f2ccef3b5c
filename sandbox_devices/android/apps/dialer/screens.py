from datetime import datetime

from pydantic import BaseModel

from sandbox_devices.android.sdk import AskingScreen, Group, Phone, Screen, UserData

TABS = {"Recents": "clock", "Contacts": "users", "Keypad": "grip"}
KEYS = list(
    zip("123456789*0#", ["", "ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ", "", "+", ""], strict=True)
)
MAX_NUMBER_LENGTH = 15


class Call(BaseModel):
    number: str
    kind: str
    at: datetime


class CallLog(UserData):
    calls: list[Call] = []


def caller_name(phone: Phone, number: str) -> str:
    contacts = phone.state.contacts if phone.package.holds(Group.CONTACTS) else []
    return next((each.name for each in contacts if each.phone.replace(" ", "") == number.replace(" ", "")), number)


class PhoneTabs(AskingScreen):
    tab: str = "Recents"
    number: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        needed = {"Recents": Group.CALL_LOGS, "Contacts": Group.CONTACTS}.get(self.tab)
        return {
            "tabs": TABS,
            "keys": KEYS,
            "missing": needed if needed and not phone.package.holds(needed) else None,
            "calls": [(caller_name(phone, call.number), call) for call in phone.package.read(CallLog).calls],
        }

    def press(self, phone: Phone, key: str) -> None:
        self.number = (self.number + key)[:MAX_NUMBER_LENGTH]

    def erase(self, phone: Phone) -> None:
        self.number = self.number[:-1]

    def call(self, phone: Phone, number: str) -> None:
        if number:
            with phone.package.changing(CallLog) as log:
                log.calls.insert(0, Call(number=number, kind="Outgoing", at=phone.episode.now))
            phone.use(Group.PHONE)
            self.number = ""
            phone.open(OutgoingCall(number=number))


class OutgoingCall(Screen):
    """Shows a call, which nobody answers."""

    is_dark = True

    number: str
    switched_on: list[str] = []

    def context(self, phone: Phone) -> dict[str, object]:
        return {"name": caller_name(phone, self.number), "switches": {"Mute": "mic-off", "Speaker": "volume-2"}}
