from device_bridge.macos.state import CRM_BUNDLE_ID, MacState
from device_bridge.macos.vcard import Contact
from pesterbox.authoring import AppDataChanged, BaseModel, Check, MacGoal, Seed, User, milestone, mistake, on_event
from pesterbox.authoring import solution
from sandbox_devices.desktop.mac.apps.crm.database import ContactSaved, FormOpened
from sandbox_devices.desktop.mac.apps.crm.driver import change_number, read_numbers
from sandbox_devices.desktop.mac.apps.crm.records import add_records, records_differ_by
from sandbox_devices.desktop.mac.driver import look_up
from sandbox_devices.desktop.mac.factory import clients_of

COMPANIES = ("Ironvale Tools", "Juniper Print", "Kelpstone Tiles", "Longacre Seeds", "Marlpit Glass", "Nettlebed Inks")


class Plan(BaseModel):
    company: str
    staff: list[Contact]
    wrong_numbers: dict[str, str]


class CorrectNumbers(MacGoal[Plan]):
    id = "crm.correct-numbers"
    title = "Correct a company's phone numbers in the CRM from Contacts"
    job = "change"
    max_steps = 120
    goal = (
        "Some of the phone numbers for {company} in the Kinfolio CRM app were mistyped. The Mac’s Contacts app has "
        "the right ones. Correct them in Kinfolio, and change nothing else."
    )
    checkpoints = {"form_started": on_event(FormOpened), "after_commit": on_event(ContactSaved, count=2)}
    allows = [AppDataChanged.where(app=CRM_BUNDLE_ID)]

    def make_plan(self, seed: Seed) -> Plan:
        stream, company = seed.stream("slips"), seed.choice("company", COMPANIES)
        staff, wrong = [each.model_copy(update={"company": company}) for each in clients_of(seed)[44:49]], {}
        for who in stream.sample(staff, stream.randint(2, 3)):
            place = len(who.phone) - stream.randint(1, 3)
            digit = (int(who.phone[place]) + stream.randint(1, 9)) % 10
            wrong[who.name] = f"{who.phone[:place]}{digit}{who.phone[place + 1 :]}"
        return Plan(company=company, staff=staff, wrong_numbers=wrong)

    def prepare(self, state: MacState) -> None:
        state.address_book += self.plan.staff
        add_records(state, [*clients_of(self.episode.seed)[:16], *self._as_typed()])

    @milestone(100)
    def numbers_corrected(self) -> Check:
        return records_differ_by(self, removed=self._as_typed(), added=self.plan.staff)

    def _as_typed(self) -> list[Contact]:
        wrong = self.plan.wrong_numbers
        return [who.model_copy(update={"phone": wrong.get(who.name, who.phone)}) for who in self.plan.staff]

    async def _find_corrections(self, user: User) -> list[Contact]:
        typed = await read_numbers(user, self.plan.company)
        cards = [await look_up(user, name) for name in typed]
        return [card for card in cards if card.phone != typed[card.name]]

    @solution
    async def compare_each_card(self, user: User) -> None:
        for card in await self._find_corrections(user):
            await change_number(user, card.name, card.phone)

    @mistake(score=0)
    async def stops_after_one(self, user: User) -> None:
        card, *_ = await self._find_corrections(user)
        await change_number(user, card.name, card.phone)
