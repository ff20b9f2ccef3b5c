from episodes.people import contacts
from pesterbox.authoring import AppGoal, BaseModel, Check, Seed, User, answers, milestone, mistake, on_event
from pesterbox.authoring import on_showing, solution
from sandbox_devices.android.apps import messages
from sandbox_devices.android.apps.messages.driver import send_text
from sandbox_devices.android.apps.messages.history import sent_to
from sandbox_devices.android.apps.messages.screens import Conversation
from sandbox_devices.android.apps.messages.threads import Threads
from sandbox_devices.android.apps.stride import APP, driver
from sandbox_devices.android.apps.stride.step_counter import steps_taken
from sandbox_devices.android.events import MessageSent


class Plan(BaseModel):
    recipient: str
    gap: int


class ReportGap(AppGoal[Plan]):
    id = "stride.report-gap"
    title = "Text the gap between the best and the worst day's steps"
    job = "compare"
    max_steps = 70
    goal = (
        "{recipient} is coaching me. Of the six days before today in Stride, how many more steps did I take on my "
        "best day than on my worst? Text them that in Messages, in digits, as the first number that you send."
    )
    app = APP
    checkpoints = {"form_started": on_showing(Conversation), "after_commit": on_event(MessageSent)}
    allows = [MessageSent.where(package=messages.APP.package, to="{recipient}")]

    def make_plan(self, seed: Seed) -> Plan:
        steps = [steps_taken(seed, days_ago) for days_ago in range(1, 7)]
        return Plan(recipient=seed.choice("recipient", contacts(seed)).name, gap=max(steps) - min(steps))

    @milestone(100)
    def gap_sent(self) -> Check:
        sent = sent_to(self.plan.recipient, *self.data(Threads, messages.APP))
        # Elsewhere "by" marks a bound, but here it is how a difference is put.
        return answers.number(sent, self.plan.gap, ignoring=["by"]).citing(self.events(MessageSent))

    @solution
    async def read_each_day(self, user: User) -> None:
        steps = await driver.read_steps(user)
        await send_text(user, self.plan.recipient, f"{max(steps) - min(steps):,} more steps on my best day")

    @mistake(score=0)
    async def sends_the_best_day(self, user: User) -> None:
        await send_text(user, self.plan.recipient, str(max(await driver.read_steps(user))))
