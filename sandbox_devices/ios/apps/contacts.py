"""Provides Contacts and Phone."""

from functools import partial

from episodes import people
from episodes.people import Person
from sandbox_devices.ios.sdk import Alert, App, Ios, ListScreen, Row, Section

_CALLS = "calls"


def contacts(device: Ios) -> list[Person]:
    return people.contacts(device.episode.seed)


def call(device: Ios, whom: str) -> None:
    device.write(_CALLS, [whom, *device.read(_CALLS)])
    device.open(Alert(heading="No Answer", message=f"{whom} did not pick up."))


class ContactList(ListScreen):
    prompt = "Search"

    def items(self, device: Ios) -> list[Section]:
        return [Section([Row(each.name, Card(who=each)) for each in contacts(device) if self.matches(each.name)])]


class Card(ListScreen):
    page_title = "{who.name}"

    who: Person

    def items(self, device: Ios) -> list[Section]:
        who = self.who
        details = {"mobile": who.phone, "email": who.email, "home": f"{who.street}, {who.town}"}
        return [
            Section([Row(value, subtitle=label) for label, value in details.items()]),
            Section([Row("Call", partial(call, whom=who.name), style="link")]),
        ]


class RecentCalls(ListScreen):
    prompt, prompt_icon = "Number to call", "phone"

    def items(self, device: Ios) -> list[Section]:
        calls = [*device.read(_CALLS), *(each.name for each in contacts(device)[::4])]
        rows = [Row(whom, partial(call, whom=whom), subtitle="mobile", icon="phone-outgoing") for whom in calls]
        return [Section([Row("Contacts", ContactList(), icon="circle-user")]), Section(rows, "Recents")]

    def submit(self, device: Ios) -> None:
        if number := self.take_entry():
            call(device, number)


APPS = [
    App(
        bundle_id="com.apple.MobileAddressBook",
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
