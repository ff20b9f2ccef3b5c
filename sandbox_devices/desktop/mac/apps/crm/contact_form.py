from collections.abc import Sequence

from device_bridge.macos.vcard import Contact
from sandbox_devices.desktop.mac.apps.crm import database
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import Dialog, Item


class ContactForm(Dialog):
    """Edits the `original` contact, or makes a new one if there is none."""

    original: Contact | None = None
    name: str = ""
    company: str = ""
    email: str = ""
    phone: str = ""
    is_refused: bool = False

    def buttons(self) -> Sequence[Item]:
        return [Item("Cancel", self.close, key="Escape"), Item("Save", self.save, key="Enter")]

    def save(self, mac: MacOS) -> None:
        contact = Contact(**{field: getattr(self, field).strip() for field in Contact.model_fields})
        self.is_refused = not contact.name
        if contact.name:
            database.save(mac, contact, replacing=self.original)
            self.close(mac)
