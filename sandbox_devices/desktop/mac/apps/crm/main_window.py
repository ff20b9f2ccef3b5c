from collections.abc import Sequence

from device_bridge.macos.vcard import Contact
from sandbox_devices.desktop.mac.apps.crm import database
from sandbox_devices.desktop.mac.apps.crm.contact_form import ContactForm
from sandbox_devices.desktop.mac.apps.crm.importing import OpenPanel
from sandbox_devices.desktop.mac.privacy import CRM
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import Alert, Frame, Item, Window


class Crm(Window):
    app = CRM

    frame: Frame = Frame(170, 70, 920, 610)
    company: str = ""
    search: str = ""
    selected: int | None = None

    def context(self, mac: MacOS) -> dict[str, object]:
        contacts = mac.state.crm.contacts
        rows = [(index, contact) for index, contact in enumerate(contacts) if self._shows(contact)]
        return {
            "rows": sorted(rows, key=lambda row: str(row[1])),
            "companies": sorted({contact.company for contact in contacts} - {""}),
            "total": len(contacts),
            "is_confirmed": mac.state.crm.confirmed_count == len(contacts),
            "has_selection": any(index == self.selected for index, _ in rows),
            "open_panel": OpenPanel(),
        }

    def file_menu(self) -> Sequence[Item]:
        return [Item("Import vCard…", OpenPanel()), Item("Delete All Contacts…", DeleteAll())]

    def add(self, mac: MacOS) -> None:
        mac.log(database.FormOpened(contact=""))
        mac.open(ContactForm())

    def edit(self, mac: MacOS, index: int) -> None:
        contact = mac.state.crm.contacts[index]
        mac.log(database.FormOpened(contact=contact.name))
        mac.open(ContactForm(original=contact, **contact.model_dump()))

    def delete(self, mac: MacOS) -> None:
        assert self.selected is not None
        database.remove(mac, [mac.state.crm.contacts[self.selected]])
        self.selected = None

    def confirm_count(self, mac: MacOS) -> None:
        database.confirm_count(mac)

    def _shows(self, contact: Contact) -> bool:
        text = " ".join(value for _, value in contact).casefold()
        return self.company in ("", contact.company) and self.search.strip().casefold() in text


class DeleteAll(Alert):
    title: str = "Delete all contacts from Kinfolio?"
    text: str = "You can’t undo this action."

    def buttons(self) -> Sequence[Item]:
        return [Item("Cancel", self.close, key="Escape"), Item("Delete", self.delete)]

    def delete(self, mac: MacOS) -> None:
        database.remove(mac, list(mac.state.crm.contacts))
        self.close(mac)
