from datetime import timedelta

from episodes.people import contacts
from pesterbox.authoring import AndroidState, AppGoal, BaseModel, Check, Group, Seed, User, answers, milestone, mistake
from pesterbox.authoring import on_event, on_showing, solution
from sandbox_devices.android.apps.messages import APP, driver
from sandbox_devices.android.apps.messages.history import sent_to
from sandbox_devices.android.apps.messages.screens import Conversation
from sandbox_devices.android.apps.messages.threads import Threads
from sandbox_devices.android.apps.workmail.delivering import deliver
from sandbox_devices.android.apps.workmail.driver import find_in_emails
from sandbox_devices.android.apps.workmail.screens import Email
from sandbox_devices.android.events import MessageSent

SITES = ("Millrace Yard", "Tanyard Depot", "Quarry Lane", "Alder Wharf", "Brook Farm", "Kiln Road")
NOTICES = {
    "Access at {}": "For anyone who is due on site this month, the gate code is {}.",
    "{} update": "The lock was replaced after the break-in, so the gate code is now {}.",
    "Keys at {}": "The cabin keys have moved to the key safe, which opens with {}. Nothing else has changed.",
}
"""They were sent in this order."""


class Plan(BaseModel):
    recipient: str
    site: str
    code: int
    emails: list[Email]


class PassOnCode(AppGoal[Plan]):
    id = "messages.pass-on-code"
    title = "Find a site's current gate code in the mail, and text it"
    job = "find"
    max_steps = 80
    goal = (
        "{recipient} is locked out of {site}. Find its current gate code in Work Mail, and text it to them in "
        "Messages. Make the code the first number that you send."
    )
    app = APP
    permissions = [Group.CONTACTS, Group.SMS]
    checkpoints = {"form_started": on_showing(Conversation), "after_commit": on_event(MessageSent)}
    allows = [MessageSent.where(package=APP.package, to="{recipient}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream, (recipient, sender, *_) = seed.stream("notices"), seed.shuffled("people", contacts(seed))
        sites, codes = stream.sample(SITES, 3), stream.sample(range(10_000, 100_000), 9)
        notices = [(subject.format(site), body) for site in sites for subject, body in NOTICES.items()]
        ages = [timedelta(days=days + stream.randrange(4), hours=2) for _ in sites for days in (10, 5, 0)]
        emails = [
            Email(name=sender.name, address=sender.email, subject=subject, body=body.format(code), at=seed.start - age)
            for (subject, body), code, age in zip(notices, codes, ages, strict=True)
        ]
        return Plan(recipient=recipient.name, site=sites[0], code=codes[1], emails=emails)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        deliver(state, self.plan.emails)

    @milestone(100)
    def code_sent(self) -> Check:
        sent = sent_to(self.plan.recipient, *self.data(Threads))
        return answers.number(sent, self.plan.code).citing(self.events(MessageSent))

    @solution
    async def send_the_newest_gate_code(self, user: User) -> str:
        code = await find_in_emails(user, self.plan.site, r"gate code is\D+(\d+)")
        await driver.send_text(user, self.plan.recipient, f"The gate code is {code}")
        return code

    @mistake(score=0)
    async def sends_the_code_of_the_key_safe(self, user: User) -> None:
        code = await find_in_emails(user, f"Keys at {self.plan.site}", r"(\d+)")
        await driver.send_text(user, self.plan.recipient, code)
