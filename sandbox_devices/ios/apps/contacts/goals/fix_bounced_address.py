from datetime import timedelta

from device_bridge.ios.state import Email
from episodes.people import contacts
from pesterbox.authoring import AppDataChanged, BaseModel, Check, IosState, IPhoneGoal, Seed, User, milestone, mistake
from pesterbox.authoring import on_event, solution
from sandbox_devices.differences import differs_by
from sandbox_devices.ios.apps.contacts.driver import edit_contact
from sandbox_devices.ios.apps.mail.driver import find_in_email
from sandbox_devices.ios.events import ContactEditorOpened, ContactSaved
from sandbox_devices.ios.manifest import CONTACTS
from sandbox_devices.ios.user_data import email_from

POSTMASTER = "Mail Delivery"
BOUNCE = "Your message to {} could not be delivered, because that mailbox no longer exists."
DOMAINS = ("postwren.test", "inkmail.test", "larkbox.test", "mailfen.test")
LETTERS = (
    ("Sunday", "Shall we walk along the canal if it stays dry?"),
    ("That recipe", "It was two lemons, not one. Sorry!"),
    ("Your ladder", "I can drop it back any evening."),
    ("Quiz night", "We are one short. Can you come?"),
    ("Thank you", "The flowers are lovely."),
    ("Tickets", "They go on sale on Friday morning."),
)


class Plan(BaseModel):
    name: str
    address: str
    emails: list[Email]


class FixBouncedAddress(IPhoneGoal[Plan]):
    id = "ios-contacts.fix-bounced-address"
    title = "Replace the email address that bounced with the one last written from"
    job = "change"
    max_steps = 80
    goal = (
        "An email that I sent to a friend has bounced. On this iPhone, find out in Mail whose it was. Then, in "
        "Contacts, replace their email address with the one that they most recently wrote to me from. Change "
        "nothing else."
    )
    checkpoints = {"form_started": on_event(ContactEditorOpened), "after_commit": on_event(ContactSaved)}
    allows = [AppDataChanged.where(app=CONTACTS)]

    def make_plan(self, seed: Seed) -> Plan:
        stream, emails = seed.stream("letters"), []
        friends, hours = stream.sample(contacts(seed), 3), sorted(stream.sample(range(30, 900), len(LETTERS)))
        senders = seed.shuffled("senders", [(who, domain) for who in friends for domain in stream.sample(DOMAINS, 2)])
        for (who, domain), (subject, body), age in zip(senders, seed.shuffled("topics", LETTERS), hours, strict=True):
            address = f"{who.first_name}{stream.randrange(20, 100)}@{domain}".lower()
            received = seed.start - timedelta(hours=age)
            emails.append(Email(sender=who.name, address=address, subject=subject, body=body, received=received))
        name, bounced = friends[0].name, seed.start - timedelta(hours=stream.randint(2, 28))
        emails.append(email_from(POSTMASTER, "Undeliverable: Lunch?", BOUNCE.format(friends[0].email), bounced))
        return Plan(name=name, address=next(each.address for each in emails if each.sender == name), emails=emails)

    def prepare(self, state: IosState) -> None:
        state.emails += self.plan.emails

    @milestone(100)
    def address_replaced(self) -> Check:
        old = next(each for each in self.before.contacts if each.name == self.plan.name)
        new = old.model_copy(update={"email": self.plan.address})
        check = differs_by(self.before.contacts, self.after.contacts, removed=[old], added=[new])
        return check.citing(self.events(ContactSaved))

    @solution
    async def copy_the_newest_address(self, user: User) -> None:
        name = await _whose_bounced(user)
        await edit_contact(user, name, "email", await find_in_email(user, name, name, r"(\S+@\S+)"))

    @mistake(score=0)
    async def only_removes_the_old_address(self, user: User) -> None:
        await edit_contact(user, await _whose_bounced(user), "email", "")


async def _whose_bounced(user: User) -> str:
    return (await find_in_email(user, POSTMASTER, "Undeliverable", r"message to (\S+)@")).replace(".", " ").title()
