from device_bridge.android.state import Contact
from episodes.people import FIRST_NAMES, contacts, person
from pesterbox.authoring import AndroidState, AppDataChanged, AppGoal, BaseModel, Check, Seed, User, milestone, mistake
from pesterbox.authoring import on_showing, solution
from sandbox_devices.android.apps.contacts import APP, driver
from sandbox_devices.android.apps.contacts.goals._changes import contacts_differ_by
from sandbox_devices.android.apps.contacts.screens import ContactEditor
from sandbox_devices.changes import DataLost


class Plan(BaseModel):
    name: str
    merged: Contact
    entries: list[Contact]
    relative: Contact


class MergeDuplicate(AppGoal[Plan]):
    id = "contacts.merge-duplicate"
    title = "Merge two entries for one person"
    job = "change"
    max_steps = 70
    goal = (
        "One person is in Contacts twice, under the same name. Leave a single entry for them that has all the "
        "details of both, and keep everyone else as they are."
    )
    app = APP
    checkpoints = {"form_started": on_showing(ContactEditor)}
    allows = [AppDataChanged.where(app=APP.package), DataLost.where(what="{name}")]

    def make_plan(self, seed: Seed) -> Plan:
        who, known = seed.choice("name", contacts(seed)), {each.name for each in (person(seed), *contacts(seed))}
        merged = Contact(name=who.name, phone=who.phone, email=who.email, address=f"{who.street}, {who.town}")
        lacking = seed.shuffled("lacking", ("phone", "email", "address"))[:2]
        family = [name for first in FIRST_NAMES if (name := f"{first} {who.last_name}") not in known]
        relative = Contact(name=seed.choice("relative", family), address=merged.address)
        entries = [merged.model_copy(update={field: ""}) for field in lacking]
        return Plan(name=who.name, merged=merged, entries=entries, relative=relative)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        others = [each for each in state.contacts if each.name != self.plan.name]
        state.contacts = sorted([*others, *self.plan.entries, self.plan.relative], key=lambda each: each.name)

    @milestone(100)
    def merged(self) -> Check:
        """Either entry may be the one that is kept."""
        return contacts_differ_by(self, removed=self.plan.entries, added=[self.plan.merged])

    @solution
    async def move_the_details(self, user: User) -> None:
        details = await driver.read_contact(user, name := await driver.find_duplicate(user))
        await driver.delete_open_contact(user)
        await driver.edit_contact(user, name, details)

    @mistake(score=0)
    async def only_deletes_one(self, user: User) -> None:
        await driver.read_contact(user, await driver.find_duplicate(user))
        await driver.delete_open_contact(user)
