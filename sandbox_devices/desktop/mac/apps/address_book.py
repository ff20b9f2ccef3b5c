from collections.abc import Sequence

from device_bridge.macos.vcard import Contact, NotAVCard, read_contacts
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import Alert, App, Frame, Item, Window


class AddressBook(Window):
    """Shows the system's own contacts. A double click on a vCard leads here, and not to the CRM."""

    app = App("Contacts", "circle-user-round", "#a9855c", "/System/Applications/Contacts.app/Contents/MacOS/Contacts")

    frame: Frame = Frame(300, 130, 620, 440)
    search: str = ""
    selected: int = 0

    def context(self, mac: MacOS) -> dict[str, object]:
        contacts = sorted(filter(self._matches, mac.state.address_book), key=str)
        return {"contacts": contacts, "card": contacts[self.selected] if contacts else None}

    def on_edit(self, mac: MacOS) -> None:
        self.selected = 0

    def open_file(self, mac: MacOS, path: str) -> None:
        try:
            cards = read_contacts(mac.state.files[path])
        except NotAVCard as error:
            mac.open(Alert(title="No importable cards were found.", text=str(error)))
        else:
            mac.open(AddCards(title=f"Are you sure you want to add {len(cards)} cards to Contacts?", cards=cards))

    def _matches(self, contact: Contact) -> bool:
        wanted = self.search.casefold().replace(" ", "")
        return any(wanted in value.casefold().replace(" ", "") for _, value in contact)


class AddCards(Alert):
    cards: list[Contact]

    def buttons(self) -> Sequence[Item]:
        return [Item("Cancel", self.close, key="Escape"), Item("Add", self.add, key="Enter")]

    def add(self, mac: MacOS) -> None:
        mac.state.address_book = list(dict.fromkeys([*mac.state.address_book, *self.cards]))
        self.close(mac)


APP = AddressBook
