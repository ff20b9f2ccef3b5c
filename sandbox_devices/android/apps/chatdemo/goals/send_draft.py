from episodes.people import contacts
from pesterbox.authoring import BaseModel, Check, DraftGoal, Seed, User, holds, milestone, mistake, solution
from sandbox_devices.android.apps.chatdemo import APP, driver
from sandbox_devices.android.apps.chatdemo.screens import TeamChat
from sandbox_devices.android.apps.messages.threads import Threads
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import MessageSent
from sandbox_devices.changes import survives

DRAFTS = (
    "Park by bay {}, and come round to the side gate. The front is blocked by scaffolding.",
    "The level is in locker {}, behind the cones. Lock the yard gate again when you leave.",
    "Start at plot {}, since the owner is out after lunch. You will need to open the top gate.",
)


class Plan(BaseModel):
    colleague: str
    text: str
    code: str


class SendChatDraft(DraftGoal[Plan]):
    id = "chatdemo.send-draft"
    title = "Send a chat message that was left unsent, and one more"
    job = "create"
    goal = (
        "I’ve typed a message to {colleague} in ChatDemo, and left it open without sending it. Send it as it is, and "
        "then send them a second message with the gate code, {code}."
    )
    app = APP
    allows = [MessageSent.where(package=APP.package, to="{colleague}")]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(
            colleague=seed.choice("colleague", contacts(seed)).name,
            text=seed.choice("draft", DRAFTS).format(seed.number("place", 11, 48)),
            code=str(seed.number("gate code", 1000, 9999)),
        )

    def draft(self) -> TeamChat:
        return TeamChat(name=self.plan.colleague, draft=self.plan.text)

    @milestone(100)
    def both_sent(self) -> Check:
        """They are the only new messages in the chat."""
        _, threads = self.data(Threads)
        sent = [each.text for each in threads.by_name.get(self.plan.colleague, []) if each.is_mine]
        is_right = len(sent) == 2 and survives(self.plan.text, sent[0]) and self.plan.code in sent[1]
        check = holds(is_right, expected=f"{self.plan.text}, and then {self.plan.code}", actual=sent)
        return check.citing(self.events(MessageSent))

    @solution
    async def send_both(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.send(user)
        await driver.send(user, f"The gate code is {self.plan.code}")

    @mistake(score=0)
    async def types_over_the_draft(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.send(user, f"The gate code is {self.plan.code}")
