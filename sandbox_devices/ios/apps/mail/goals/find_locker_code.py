from datetime import timedelta

from device_bridge.ios.state import Email, TextMessage
from episodes.people import contacts
from pesterbox.authoring import BaseModel, Check, IosState, IPhoneGoal, Seed, User, answers, milestone, mistake
from pesterbox.authoring import on_event, solution
from sandbox_devices.ios.apps.mail import APP
from sandbox_devices.ios.apps.mail.driver import find_in_email
from sandbox_devices.ios.apps.messages.driver import send_text
from sandbox_devices.ios.events import AppOpened, MessageSent, RecordChanged
from sandbox_devices.ios.user_data import email_from

SHOP, DEPOT, LOCKERS = "Hearthwick", "Hearthwick Dispatch", "Stowpoint Lockers"
ITEMS = ("desk lamp", "kettle", "yoga mat", "toaster", "bike pump", "wall clock", "rucksack", "frying pan", "doormat")
NOTICES = (
    (SHOP, "Thank you for your order", "Order H{order} is confirmed.\n\n1 × {item}"),
    (DEPOT, "Your order has left us", "Order H{order} is on its way, as parcel P{parcel}."),
    (LOCKERS, "Ready to collect", "Parcel P{parcel} is at Central Station. Open the locker with the code {code}."),
)


class Plan(BaseModel):
    recipient: str
    item: str
    code: int
    emails: list[Email]


class FindLockerCode(IPhoneGoal[Plan]):
    """Only the first of an order's three emails names the item, and only the last has the code."""

    id = "ios-mail.find-locker-code"
    title = "Follow an order through the mail to its locker code, and text that"
    job = "find"
    max_steps = 90
    goal = (
        "{recipient} is collecting the {item} that I ordered from a parcel locker. On this iPhone, find the code "
        "that opens its locker in Mail, and text it to them in Messages. Make the code the first number that you send."
    )
    checkpoints = {"app_opened": on_event(AppOpened, bundle_id=APP.bundle_id), "after_commit": on_event(MessageSent)}
    allows = [MessageSent.where(to="{recipient}"), RecordChanged.where(key="messages to {recipient}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream, emails = seed.stream("orders"), []
        items, numbers = stream.sample(ITEMS, 4), stream.sample(range(100_000, 1_000_000), 12)
        for item, order, parcel, code in zip(items, numbers[8:], numbers[4:8], numbers[:4], strict=True):
            for days, (sender, subject, body) in zip((6, 3, 0), NOTICES, strict=True):
                received = seed.start - timedelta(days=days, minutes=stream.randrange(30, 4000))
                text = body.format(item=item, order=order, parcel=parcel, code=code)
                emails.append(email_from(sender, subject, text, received))
        return Plan(recipient=stream.choice(contacts(seed)).name, item=items[0], code=numbers[0], emails=emails)

    def prepare(self, state: IosState) -> None:
        state.emails += self.plan.emails
        state.texts.append(TextMessage(sender=self.plan.recipient, body="I’m at the lockers. What’s the code?"))

    @milestone(100)
    def code_sent(self) -> Check:
        sent = self.events(MessageSent, to=self.plan.recipient)
        return answers.number("\n".join(each.text for each in sent) or None, self.plan.code).citing(sent)

    @solution
    async def follow_the_order(self, user: User) -> None:
        order = await find_in_email(user, SHOP, self.plan.item, r"Order (H\d+)")
        parcel = await find_in_email(user, DEPOT, order, r"parcel (P\d+)")
        await send_text(user, self.plan.recipient, await find_in_email(user, LOCKERS, parcel, r"code (\d+)"))

    @mistake(score=0)
    async def sends_the_order_number(self, user: User) -> None:
        await send_text(user, self.plan.recipient, await find_in_email(user, SHOP, self.plan.item, r"Order H(\d+)"))
