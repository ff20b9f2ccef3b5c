"""Simulates tccd, which keeps each decision and asks for one that is missing."""

from collections.abc import Sequence

from device_bridge.macos.state import CRM_BUNDLE_ID, CRM_EXECUTABLE
from device_bridge.tcc import AuthReason, AuthValue, Service, TccRow, find_row, with_row
from episodes.events import Event
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import Alert, App, Item

CRM = App("Kinfolio CRM", "handshake", "#e2562b", CRM_EXECUTABLE)
CLIENTS = {
    CRM_BUNDLE_ID: CRM,
    "test.chinwag.mac": App("Chinwag", "video", "#5b5fc7", "/Applications/Chinwag.app"),
    "test.postbird.mac": App("Postbird", "send", "#1b93d8", "/Applications/Postbird.app"),
    "test.daybook.mac": App("Daybook", "calendar-days", "#d6394a", "/Applications/Daybook.app"),
}
ALLOW, DENY = "Allow", "Don’t Allow"


class AccessChanged(Event, name="mac.access_changed"):
    service: str
    client: str
    is_allowed: bool
    by_prompt: bool


def contacts_access(mac: MacOS) -> TccRow | None:
    """Returns the CRM's decision on Contacts, if there is one."""
    return find_row(mac.state.tcc, Service.ADDRESS_BOOK, CRM_BUNDLE_ID)


def decide(mac: MacOS, service: str, client: str, *, is_allowed: bool, by_prompt: bool) -> None:
    row = TccRow(
        service=service,
        client=client,
        auth_value=AuthValue.ALLOWED if is_allowed else AuthValue.DENIED,
        auth_reason=AuthReason.USER_CONSENT if by_prompt else AuthReason.USER_SET,
        last_modified=mac.episode.now,
    )
    mac.state.tcc = with_row(mac.state.tcc, row)
    mac.state.tcc_changes.append(row)
    mac.log(AccessChanged(service=service, client=client, is_allowed=is_allowed, by_prompt=by_prompt))


class ContactsPrompt(Alert):
    """The prompt floats above every window until it is answered. It takes the keyboard, and no key answers it."""

    title: str = f"“{CRM.name}” would like to access your contacts."
    text: str = "Kinfolio uses your contacts to complete your import and find people you already know."

    def buttons(self) -> Sequence[Item]:
        return [
            Item(DENY, lambda mac: self.answer(mac, is_allowed=False)),
            Item(ALLOW, lambda mac: self.answer(mac, is_allowed=True)),
        ]

    def answer(self, mac: MacOS, *, is_allowed: bool) -> None:
        mac.session.is_asking_for_contacts, mac.session.has_active_window = False, True
        decide(mac, Service.ADDRESS_BOOK, CRM_BUNDLE_ID, is_allowed=is_allowed, by_prompt=True)
