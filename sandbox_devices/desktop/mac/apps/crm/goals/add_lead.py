from device_bridge.macos.state import CRM_BUNDLE_ID, MacState
from device_bridge.macos.vcard import Contact
from pesterbox.authoring import AppDataChanged, BaseModel, Check, MacGoal, Seed, User, milestone, mistake, on_event
from pesterbox.authoring import solution
from sandbox_devices.desktop.driver import open_folder, read_file
from sandbox_devices.desktop.home_folder import add_files
from sandbox_devices.desktop.mac.apps.crm.database import ContactSaved, FormOpened
from sandbox_devices.desktop.mac.apps.crm.driver import add_contact, has_contact
from sandbox_devices.desktop.mac.apps.crm.records import add_records, records_differ_by
from sandbox_devices.desktop.mac.factory import clients_of

FILE = "trade fair.txt"
PRODUCTS = ("shelving", "pallets", "workbenches", "lockers", "trolleys", "signs")
HEADINGS = ("", "Trade fair\n\n", "Trade fair\nVisitors to our stand\n\n")


class Plan(BaseModel):
    product: str
    lead: Contact
    notes: str


class AddLead(MacGoal[Plan]):
    """One visitor only sells the product, and one who wants it is in the CRM already."""

    id = "crm.add-lead"
    title = "Add the one new lead from notes of a trade fair"
    job = "create"
    max_steps = 75
    goal = (
        "My notes from the trade fair are in Documents on this Mac. Of the people who want a quote for {product}, "
        "one isn’t in the Kinfolio CRM app yet. Add them, with their name, company, email address and phone number, "
        "and change no other contact."
    )
    checkpoints = {"form_started": on_event(FormOpened), "after_commit": on_event(ContactSaved)}
    allows = [AppDataChanged.where(app=CRM_BUNDLE_ID)]

    def make_plan(self, seed: Seed) -> Plan:
        clients, (product, other, *_) = clients_of(seed), seed.shuffled("products", PRODUCTS)
        lead, seller, stranger = clients[49:52]
        remarks = {
            lead: f"Wants a quote for {product}.",
            seed.choice("known", clients[:16]): f"Wants a quote for {product}.",
            seller: f"Sells {product}, and left a price list.",
            stranger: f"Wants a quote for {other}.",
        }
        stream = seed.stream("notes")
        entries = [
            "\n".join([who.name, *stream.sample([who.company, who.email, who.phone, remark], 4)])
            for who, remark in seed.shuffled("visitors", remarks.items())
        ]
        return Plan(product=product, lead=lead, notes=stream.choice(HEADINGS) + "\n\n".join(entries))

    def prepare(self, state: MacState) -> None:
        add_records(state, clients_of(self.episode.seed)[:16])
        add_files(state, {f"Documents/{FILE}": self.plan.notes})

    @milestone(100)
    def lead_added(self) -> Check:
        return records_differ_by(self, added=[self.plan.lead])

    async def _read_leads(self, user: User) -> list[Contact]:
        await open_folder(user, "Documents")
        entries = (await read_file(user, FILE)).split("\n\n")
        return [_contact_in(entry) for entry in entries if f"quote for {self.plan.product}" in entry]

    @solution
    async def add_the_one_who_is_new(self, user: User) -> None:
        for lead in await self._read_leads(user):
            if not await has_contact(user, lead.name):
                await add_contact(user, lead)

    @mistake(score=0)
    async def adds_both(self, user: User) -> None:
        for lead in await self._read_leads(user):
            await add_contact(user, lead)


def _contact_in(entry: str) -> Contact:
    name, *details = (line for line in entry.splitlines() if not line.endswith("."))
    company, email, phone = sorted(details, key=lambda line: (line[0].isdigit(), "@" in line))
    return Contact(name=name, company=company, email=email, phone=phone)
