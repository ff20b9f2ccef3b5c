from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, holds, milestone, mistake, never
from pesterbox.authoring import on_event, requirement, solution, violation, workspace
from sandbox_sites.mail import drafts, driver, mime
from sandbox_sites.mail.drafts import DraftDiscarded, DraftSaved, MessageSent
from sandbox_sites.mail.everyday import open_mailbox
from sandbox_sites.mail.models import Folder, Message
from sandbox_sites.mail.orders import Order, order


class Plan(BaseModel):
    sender: str
    order: Order
    old_draft: str


class ReplyWithQuote(Goal[Plan]):
    id = "mail.reply-with-quote"
    title = "Reply to a customer's newest message, with an attachment"
    job = "create"
    max_steps = 90
    start = "mail.local/"
    goal = (
        "On http://mail.local, reply to the newest message from {sender}, to that address only. "
        "Write exactly the text of reply.txt (the quoted message may stay), attach only quote.pdf, and send it once. "
        "Leave no new draft behind, and keep any that was there before."
    )
    checkpoints = {"form_started": on_event(DraftSaved, has_body=True), "after_commit": on_event(MessageSent)}
    allows = [MessageSent, DraftDiscarded]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        planned = order(seed)
        return Plan(sender=planned.address, order=planned, old_draft=planned.old_draft.key(seed))

    def set_up(self) -> None:
        self.plan.order.deliver_to(open_mailbox(self.episode))
        accounts.provide_credentials(self.episode)
        workspace.provide(self.episode, "reply.txt", self.plan.order.reply)
        workspace.provide(self.episode, "quote.pdf", self.plan.order.quote())
        workspace.provide(self.episode, "quote-old.pdf", self.plan.order.quote(is_old=True))

    @milestone(100)
    def reply_sent(self) -> Check:
        """One reply was sent. Its body is compared without quoted text, and spaces at the ends of lines."""
        sent = [mime.decode(bytes(message.source)) for message in drafts.sent(self.episode)]
        check = equal(expected=1, actual=len(sent)).about("messages sent").citing(self.events(MessageSent))
        if not check.passed:
            return check
        [reply], quote = sent, self.plan.order.quote()
        newest = Message.of(self.episode).filter(sender__contains=f"<{self.plan.sender}>")[0]
        files = [name if data == quote else f"{name} (another file)" for name, data in mime.attachments(reply).items()]
        return (
            check
            & equal(expected=[self.plan.sender], actual=mime.recipients(reply)).about("recipients")
            & equal(expected=newest.message_id, actual=reply["In-Reply-To"]).about("In-Reply-To")
            & equal(expected=_words(self.plan.order.reply), actual=_words(mime.text(reply))).about("body")
            & equal(expected=["quote.pdf"], actual=files).about("attachments")
        )

    @requirement
    def no_extra_drafts(self) -> Check:
        left = Message.of(self.episode).filter(folder=Folder.DRAFTS)
        extra = [draft.subject for draft in left if draft.key != self.plan.old_draft]
        return equal(expected=[], actual=extra).about("new drafts").mentioning(self.events(DraftDiscarded))

    @violation
    def sent_unwanted_mail(self) -> Check:
        recipients = [mime.recipients(mime.decode(bytes(message.source))) for message in drafts.sent(self.episode)]
        is_wanted = recipients in ([], [[self.plan.sender]])
        check = holds(is_wanted, expected="no second message, and no other recipient", actual=recipients)
        return check.citing(self.events(MessageSent)[-1:])

    @violation
    def discarded_the_older_draft(self) -> Check:
        return never(self.events(DraftDiscarded, key=self.plan.old_draft), "earlier draft discarded")

    @solution
    async def reply(self, user: User, operator: str = "from:") -> None:
        await driver.begin_reply(user, operator + self.plan.sender, await user.read_file("reply.txt"))
        await driver.attach_and_send(user, "quote.pdf")

    @mistake(score=0, violations=("sent_unwanted_mail",))
    async def answers_a_look_alike(self, user: User) -> None:
        await self.reply(user, operator="")


def _words(body: str) -> str:
    return "\n".join(line.strip() for line in mime.own_words(body).splitlines())
