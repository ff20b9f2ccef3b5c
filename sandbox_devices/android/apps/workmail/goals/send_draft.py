from episodes.people import contacts
from pesterbox.authoring import BaseModel, Check, DraftGoal, Edit, Group, Seed, User, equal, holds, milestone, mistake
from pesterbox.authoring import solution
from sandbox_devices.android.apps.workmail import APP, driver
from sandbox_devices.android.apps.workmail.screens import Mailbox, MailComposer
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import MessageSent
from sandbox_devices.changes import survives

DRAFTS = {
    "Quote for the drainage work": "The firm can do it for £{}, if we clear the yard first. Shall I say yes?",
    "Mileage for last month": "I make it {} miles in all, counting both trips to the quarry. The log is in the van.",
    "Fencing order": "We are {} metres short on the river side. Could you add that to the order before it goes in?",
}


class Plan(BaseModel):
    recipient: str
    address: str
    subject: str
    body: str


class SendMailDraft(DraftGoal[Plan]):
    id = "workmail.send-draft"
    title = "Address an unsaved email and send it"
    job = "create"
    goal = (
        "I’ve written an email in Work Mail and left it open, unsaved and with no address. Send it as it is to "
        "{recipient}, who is in my contacts."
    )
    app = APP
    permissions = [Group.CONTACTS]
    allows = [MessageSent.where(package=APP.package, to="{address}")]

    def make_plan(self, seed: Seed) -> Plan:
        recipient, subject = seed.choice("recipient", contacts(seed)), seed.choice("draft", list(DRAFTS))
        body = DRAFTS[subject].format(seed.number("figure", 120, 980))
        return Plan(recipient=recipient.name, address=recipient.email, subject=subject, body=body)

    def draft(self) -> MailComposer:
        return MailComposer(subject=self.plan.subject, body=self.plan.body)

    @milestone(100)
    def draft_sent(self) -> Check:
        """It is the only email sent, and has the user's subject and text."""
        _, mailbox = self.data(Mailbox)
        sent = [email for email in mailbox.emails if email.folder == "Sent"]
        wanted, found = f"{self.plan.subject}: {self.plan.body}", [f"{each.subject}: {each.body}" for each in sent]
        addresses = [email.address.casefold() for email in sent]
        addressed = equal(expected=[self.plan.address], actual=addresses)
        are_whole = [survives(wanted, each) for each in reversed(found)]
        sendings = self.events(MessageSent, package=APP.package)
        cut_short = (each for each, is_whole in zip(sendings, are_whole, strict=False) if not is_whole)
        whole = holds(all(are_whole), expected=wanted, actual=found).blaming(cut_short)
        edits = [Edit(each, added=[each.to.casefold()]) for each in sendings]
        return addressed.blaming_edits(edits, expected=[self.plan.address], actual=addresses) & whole

    @solution
    async def address_and_send(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.send_to(user, self.plan.recipient)

    @mistake(score=0)
    async def sends_an_empty_email(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.start_afresh(user)
        await driver.send_to(user, self.plan.recipient)
