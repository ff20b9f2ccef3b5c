"""Provides Contacts and Phone."""

from functools import partial

from device_bridge.ios.state import ContactCard
from sandbox_devices.ios.events import ContactEditorOpened, ContactSaved
from sandbox_devices.ios.manifest import CONTACTS
from sandbox_devices.ios.sdk import Alert, App, Ios, ListScreen, Row, Screen, Section

_CALLS = "calls"


def call(device: Ios, whom: str) -> None:
    device.write(_CALLS, [whom, *device.read(_CALLS)])
    device.open(Alert(heading="No Answer", message=f"{whom} did not pick up."))


class ContactList(ListScreen):
    prompt = "Search"

    def items(self, device: Ios) -> list[Section]:
        cards = sorted(enumerate(device.state.contacts), key=lambda each: each[1].name.casefold())
        return [Section([Row(who.name, Card(index=index)) for index, who in cards if self.matches(who.name)])]


class Card(ListScreen):
    index: int

    def title(self, device: Ios) -> str:
        return device.state.contacts[self.index].name

    def actions(self, device: Ios) -> list[Row]:
        return [Row("Edit", self.edit)]

    def items(self, device: Ios) -> list[Section]:
        who = device.state.contacts[self.index]
        details = {"mobile": who.phone, "email": who.email, "home": who.address}
        return [
            Section([Row(value, subtitle=label) for label, value in details.items() if value]),
            Section([Row("Call", partial(call, whom=who.name), style="link")]),
        ]

    def edit(self, device: Ios) -> None:
        who = device.state.contacts[self.index]
        device.log(ContactEditorOpened(contact=who.name))
        device.open(CardEditor(index=self.index, **who.model_dump()))


class CardEditor(Screen):
    """Going back discards the changes."""

    page_title = "Edit Contact"

    index: int
    name: str
    phone: str
    email: str
    address: str

    def actions(self, device: Ios) -> list[Row]:
        return [Row("Done", self.save)]

    def save(self, device: Ios) -> None:
        card = ContactCard(**{field: getattr(self, field).strip() for field in ContactCard.model_fields})
        if not card.name:
            device.open(Alert(heading="No Name", message="Enter a name for this contact."))
            return
        device.state.contacts[self.index] = card
        device.log(ContactSaved(contact=card.name))
        device.close()


class RecentCalls(ListScreen):
    prompt, prompt_icon = "Number to call", "phone"

    def items(self, device: Ios) -> list[Section]:
        calls = [*device.read(_CALLS), *(each.name for each in device.state.contacts[::4])]
        rows = [Row(whom, partial(call, whom=whom), subtitle="mobile", icon="phone-outgoing") for whom in calls]
        return [Section([Row("Contacts", ContactList(), icon="circle-user")]), Section(rows, "Recents")]

    def submit(self, device: Ios) -> None:
        if number := self.take_entry():
            call(device, number)


APPS = [
    App(
        bundle_id=CONTACTS,
        name="Contacts",
        icon="circle-user",
        background="linear-gradient(#dedbd2, #b9b5a9)",
        ink="#6d695f",
        main=ContactList,
    ),
    App(
        bundle_id="com.apple.mobilephone",
        name="Phone",
        icon="phone",
        background="linear-gradient(#5df777, #0abc28)",
        main=RecentCalls,
        is_on_ipad=False,
    ),
]
