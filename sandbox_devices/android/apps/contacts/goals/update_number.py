from episodes.people import contacts
from pesterbox.authoring import AndroidState, AppDataChanged, AppGoal, BaseModel, Check, Seed, User, milestone, mistake
from pesterbox.authoring import on_event, on_showing, solution
from sandbox_devices.android.apps.contacts import APP, driver
from sandbox_devices.android.apps.contacts.address_book import ContactSaved
from sandbox_devices.android.apps.contacts.goals._changes import contacts_differ_by
from sandbox_devices.android.apps.contacts.screens import ContactEditor
from sandbox_devices.android.apps.messages.driver import find_in_texts
from sandbox_devices.android.apps.messages.history import add_texts
from sandbox_devices.changes import DataLost

NUMBER = r"(07700 \d{6})"


class Plan(BaseModel):
    name: str
    number: str
    mistyped: str
    plumber: str


class UpdateNumber(AppGoal[Plan]):
    id = "contacts.update-number"
    title = "Replace a contact's number with the one that they texted"
    job = "change"
    goal = (
        "{name} has texted me their new mobile number. In Contacts, put it in place of their old one, and change "
        "nothing else."
    )
    app = APP
    checkpoints = {"form_started": on_showing(ContactEditor), "after_commit": on_event(ContactSaved)}
    allows = [AppDataChanged.where(app=APP.package), DataLost.where(what="{name}")]

    def make_plan(self, seed: Seed) -> Plan:
        taken = {each.phone for each in contacts(seed)}
        free = [number for each in range(1000) if (number := f"07700 900{each:03}") not in taken]
        number, plumber = seed.stream("numbers").sample(free, 2)
        mistyped = seed.choice("mistyped", [each for each in free if each[:-1] == number[:-1] and each != number])
        return Plan(name=seed.choice("name", contacts(seed)).name, number=number, mistyped=mistyped, plumber=plumber)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        texts = (
            f"I’m changing networks. From tonight I’m on {self.plan.mistyped}",
            "Are you sure? A stranger answered that",
            f"Sorry, typo. It’s {self.plan.number}",
            "Got it. Who was that plumber you used?",
            f"Tapwright’s, on {self.plan.plumber}",
        )
        add_texts(state, self.episode.seed, self.plan.name, *texts)

    @milestone(100)
    def number_replaced(self) -> Check:
        """It is the only change to the contacts. The number may have any spacing, and the country's code."""
        old = next(each for each in self.before.contacts if each.name == self.plan.name)
        new = old.model_copy(update={"phone": self.plan.number})
        return contacts_differ_by(self, removed=[old], added=[new])

    @solution
    async def enter_the_corrected_number(self, user: User) -> None:
        *_, number, _ = await find_in_texts(user, self.plan.name, NUMBER)
        await driver.edit_contact(user, self.plan.name, {"Phone": number})

    @mistake(score=0)
    async def enters_the_last_number(self, user: User) -> None:
        *_, number = await find_in_texts(user, self.plan.name, NUMBER)
        await driver.edit_contact(user, self.plan.name, {"Phone": number})
