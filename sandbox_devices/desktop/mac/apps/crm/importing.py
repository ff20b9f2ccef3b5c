"""Lets the user choose a file, imports it on the episode clock, and shows the summary."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from device_bridge.macos.vcard import Contact, NotAVCard, read_contacts
from device_bridge.tcc import AuthValue, Service
from sandbox_devices.desktop.apps.folders import FolderView
from sandbox_devices.desktop.mac.apps.crm import database
from sandbox_devices.desktop.mac.apps.system_settings import PRIVACY, SystemSettings
from sandbox_devices.desktop.mac.privacy import contacts_access
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import Alert, Dialog, Item

CARDS_A_SECOND = 5


class OpenPanel(FolderView, Dialog):
    def buttons(self) -> Sequence[Item]:
        choose = (lambda mac: self.choose(mac, self.selected)) if self.selected else None
        return [Item("Cancel", self.close, key="Escape"), Item("Open", choose, key="Enter")]

    def choose(self, mac: MacOS, path: str) -> None:
        name = PurePosixPath(path).name
        try:
            cards = read_contacts(mac.state.files[path])
        except (KeyError, NotAVCard) as error:
            cause = str(error) if isinstance(error, NotAVCard) else "The file no longer exists."
            mac.open(Alert(title=f"“{name}” couldn’t be imported.", text=cause))
        else:
            mac.log(database.ImportStarted(path=path, cards=len(cards)))
            mac.open(Importing(name=name, cards=cards, reached_at=mac.episode.time))


class Importing(Dialog):
    """Half way through, the app asks for the system's contacts, and waits until there is a decision."""

    name: str
    cards: list[Contact]
    done: int = 0
    reached_at: float
    from_address_book: list[Contact] = []
    is_finished: bool = False

    def catch_up(self, mac: MacOS) -> None:
        if self.is_finished:
            return
        access = contacts_access(mac)
        limit = len(self.cards) if access else max(self.done, len(self.cards) // 2)
        count = min(limit - self.done, int((mac.episode.time - self.reached_at) * CARDS_A_SECOND))
        if count:
            database.add(mac, self.cards[self.done : self.done + count])
            self.done += count
            self.reached_at += count / CARDS_A_SECOND
        if self.done < limit:
            return
        if access:
            self._finish(mac, is_allowed=access.auth_value is AuthValue.ALLOWED)
            mac.next_serial()  # other controls are on offer now
        else:
            self.reached_at = mac.episode.time
            if not mac.session.is_asking_for_contacts:
                mac.session.is_asking_for_contacts, mac.session.has_active_window = True, False
                mac.next_serial()

    def context(self, mac: MacOS) -> dict[str, object]:
        access = contacts_access(mac)
        return {"total": len(mac.state.crm.contacts), "is_denied": access and access.auth_value is AuthValue.DENIED}

    def buttons(self) -> Sequence[Item]:
        if self.is_finished:
            return [Item("Undo Import", self.undo), Item("Confirm Count", self.confirm, key="Enter")]
        return [Item("Stop", self.close, key="Escape")]

    def undo(self, mac: MacOS) -> None:
        database.remove(mac, [*self.cards, *self.from_address_book])
        self.close(mac)

    def confirm(self, mac: MacOS) -> None:
        database.confirm_count(mac)
        self.close(mac)

    def open_settings(self, mac: MacOS) -> None:
        mac.launch(SystemSettings).show(mac, PRIVACY, Service.ADDRESS_BOOK)

    def _finish(self, mac: MacOS, *, is_allowed: bool) -> None:
        self.is_finished = True
        if is_allowed:
            self.from_address_book = [each for each in mac.state.address_book if each not in mac.state.crm.contacts]
            database.add(mac, self.from_address_book)
