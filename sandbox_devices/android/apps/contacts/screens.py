from typing import Self

from device_bridge.android.state import Contact
from sandbox_devices.android.apps import dialer, messages, workmail
from sandbox_devices.android.apps.contacts import address_book
from sandbox_devices.android.apps.dialer.screens import PhoneTabs
from sandbox_devices.android.apps.messages.screens import Conversation
from sandbox_devices.android.apps.workmail.screens import MailComposer
from sandbox_devices.android.sdk import Confirmation, FormScreen, Phone, Screen


class ContactList(Screen):
    query: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        found = (each for each in phone.state.contacts if address_book.matches(each, self.query))
        return {"cards": [ContactCard(contact=each) for each in found], "editor": ContactEditor()}


class ContactCard(Screen):
    contact: Contact

    def edit(self, phone: Phone) -> None:
        phone.open(ContactEditor.of(self.contact))

    def delete(self, phone: Phone) -> None:
        message = f"{self.contact.name} will be permanently deleted from this device."
        phone.open(DeleteContact(contact=self.contact, title="Delete contact?", message=message, button="Delete"))

    def call(self, phone: Phone) -> None:
        phone.launch(dialer.APP.package, PhoneTabs(tab="Keypad", number=self.contact.phone.replace(" ", "")))

    def text(self, phone: Phone) -> None:
        phone.launch(messages.APP.package, Conversation(name=self.contact.name))

    def email(self, phone: Phone) -> None:
        if workmail.APP.package in phone.state.packages:
            phone.launch(workmail.APP.package, MailComposer(to=self.contact.email))
        else:
            phone.toast("No app can send email")


class ContactEditor(FormScreen):
    original: Contact | None = None
    first_name: str = ""
    last_name: str = ""
    number: str = ""
    email: str = ""
    address: str = ""

    @classmethod
    def of(cls, contact: Contact) -> Self:
        first, _, last = contact.name.partition(" ")
        details = {"number": contact.phone, "email": contact.email, "address": contact.address}
        return cls.model_validate({"original": contact, "first_name": first, "last_name": last, **details})

    @property
    def draft(self) -> Contact:
        name = " ".join(f"{self.first_name} {self.last_name}".split())
        return Contact(name=name, phone=self.number.strip(), email=self.email.strip(), address=self.address.strip())

    def on_back(self, phone: Phone) -> None:
        if self.draft == (self.original or Contact(name="")):
            phone.close()
        else:
            phone.open(DiscardChanges(message="Your changes have not been saved", button="Discard"))

    def save(self, phone: Phone) -> None:
        if not self.draft.name:
            self.error = "Add a name to save this contact"
            return
        address_book.save(phone, self.draft, self.original)
        if self.original:
            phone.close()  # which leaves its old card to be replaced
        phone.replace(ContactCard(contact=self.draft))
        phone.toast("Contact saved")


class DiscardChanges(Confirmation):
    def confirm(self, phone: Phone) -> None:
        phone.close()


class DeleteContact(Confirmation):
    contact: Contact

    def confirm(self, phone: Phone) -> None:
        address_book.delete(phone, self.contact)
        phone.close()
        phone.toast("1 contact deleted")
