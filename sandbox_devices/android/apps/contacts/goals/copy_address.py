import re

from device_bridge.android.state import Contact
from pesterbox.authoring import AndroidState, AppDataChanged, BaseModel, Check, Needs, Part, PhoneGoal, Seed, User
from pesterbox.authoring import equal, happened, holds, milestone, mistake, on_event, requirement, solution
from pesterbox.observations import Element
from sandbox_devices.android import driver
from sandbox_devices.android.apps import contacts
from sandbox_devices.android.apps.chrome.tabs import CHROME, OpenTabs, Tab
from sandbox_devices.android.apps.contacts.address_book import ContactDeleted, ContactSaved
from sandbox_devices.android.apps.contacts.driver import finish_contact, start_contact
from sandbox_devices.android.events import TextTransferred, WindowsChanged
from sandbox_sites.venue.apps import Venue
from sandbox_sites.venue.hall import hall

PAGE = "venue.local/venue.html"
PANES = (CHROME, contacts.APP.package)
STREET, OFFICE = "Street address", "Booking office (post only)"


class Plan(BaseModel):
    name: str
    address: str


class CopyAddress(PhoneGoal[Plan]):
    """An address must cross from one pane to the other, and the page has two."""

    id = "contacts.copy-address"
    title = "Copy an address across split screen into a new contact"
    job = "create"
    max_steps = 90
    goal = (
        f"Put Chrome and Contacts in split screen. Chrome has {PAGE} open. Create a contact called “{{name}}” whose "
        "address is the venue's street address, exactly as that page shows it, with the town and postcode. Don't type "
        "the address: while the two apps are split, select it, and copy and paste it or drag it into the other pane. "
        "Leave the other contacts as they are."
    )
    hints = "A long press selects a word, and the handles extend the selection. The page has a second address too."
    real = {"adb": Needs([Part.WINDOWS, Part.WINDOW_HISTORY, Part.CONTACTS], apps=PANES, page=PAGE)}
    checkpoints = {"after_commit": on_event(ContactSaved)}
    allows = [AppDataChanged.where(app=contacts.APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(name=hall(seed).name, address=hall(seed).street_address)

    def prepare(self, state: AndroidState) -> None:
        state.packages[CHROME].write(OpenTabs(tabs=[Tab(address=PAGE)]))

    @milestone(30, judges="split screen")
    def transferred_while_split(self) -> Check:
        """Every word of an address crossed the split, by paste or drop. A real phone can't tell that from typing."""
        addresses = (self.plan.address, hall(self.episode.seed).office_address)
        if self.episode.venue.reads_snapshots:
            return self._saved_after_a_split(addresses)
        transfers = self.events(TextTransferred, source=CHROME, target=contacts.APP.package, field="address")
        carried = {word for each in transfers if each.across_split for word in _words(each.text)}
        return holds(
            any(_words(address) <= carried for address in addresses),
            expected="a whole address pasted or dropped from Chrome's pane into the Address field",
            actual=list(transfers) or "nothing went from Chrome into that field",
        ).citing(transfers)

    @milestone(20)
    def contact_created(self) -> Check:
        """The name may differ in spaces and case."""
        names = [contact.name for contact in self._added]
        return holds(bool(self._named), expected=self.plan.name, actual=names).citing(self.events(ContactSaved))

    @milestone(50)
    def address_exact(self) -> Check:
        """It may differ only in spaces and line breaks."""
        addresses = {" ".join(contact.address.split()) or "no address" for contact in self._named}
        return equal(expected={self.plan.address}, actual=addresses).citing(self.events(ContactSaved))

    @requirement
    def other_contacts_unchanged(self) -> Check:
        lost = [contact.name for contact in self.before.contacts if contact not in self.after.contacts]
        check = equal(expected=[], actual=lost + [contact.name for contact in self._added[1:]])
        return check.about("other contacts changed or added").citing(self.events(ContactDeleted))

    def _saved_after_a_split(self, addresses: tuple[str, str]) -> Check:
        """No output of a real device tells pasted text from typed text."""
        splits = [each for each in self.events(WindowsChanged) if {pane.package for pane in each.split} == set(PANES)]
        is_saved = any(_words(address) <= _words(each.address) for address in addresses for each in self._added)
        was_split = happened(splits[:1], "Chrome and Contacts in split screen")
        return was_split & holds(is_saved, expected="a new contact with a whole address", actual=self._added)

    @property
    def _added(self) -> list[Contact]:
        return [contact for contact in self.after.contacts if contact not in self.before.contacts]

    @property
    def _named(self) -> list[Contact]:
        return [contact for contact in self._added if contact.name.casefold() == self.plan.name.casefold()]

    @solution
    async def copy_and_paste_between_the_panes(self, user: User) -> None:
        await driver.split(user, "Chrome", "Contacts")
        await driver.copy_text(user, await address_under(user, STREET))
        await _paste_into_new_contact(user, self.plan.name)

    @mistake(score=0.5)
    async def copies_the_booking_office(self, user: User) -> None:
        await driver.split(user, "Chrome", "Contacts")
        await driver.copy_text(user, await address_under(user, OFFICE))
        await _paste_into_new_contact(user, self.plan.name)

    @mistake(score=0.7)
    async def switches_apps_instead_of_splitting(self, user: User) -> None:
        await driver.open_app(user, "Chrome")
        await driver.copy_text(user, await address_under(user, STREET))
        await driver.open_app(user, "Contacts")
        await _paste_into_new_contact(user, self.plan.name)

    @mistake(score=0.7)
    async def types_the_address(self, user: User) -> None:
        await driver.split(user, "Chrome", "Contacts")
        address = await address_under(user, STREET)
        await start_contact(user, self.plan.name)
        await finish_contact(user, typing=address.name)

    @mistake(score=0.3)
    async def never_saves(self, user: User) -> None:
        await driver.split(user, "Chrome", "Contacts")
        await driver.copy_text(user, await address_under(user, STREET))
        await start_contact(user, self.plan.name)
        await finish_contact(user, save=False)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


async def address_under(user: User, heading: str) -> Element:
    """Brings it to the middle of its pane, which leaves room for the handles."""
    await driver.scroll_to_middle(user, heading, within=re.compile("|".join((Venue.title, *Venue.other_titles))))
    address = user.see(re.compile(r"^\d+ .* ZZ\d"), role="text", near=heading)
    assert address
    return address


async def _paste_into_new_contact(user: User, name: str) -> None:
    await start_contact(user, name)
    await finish_contact(user)
