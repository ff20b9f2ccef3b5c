import re

from pydantic import BaseModel

from episodes import accounts, workspace
from episodes.seeds import Seed
from grading.parts import milestone, mistake, requirement, solution, violation
from interruptions.kinds.session_expiry import SessionExpiry
from interruptions.triggers import on_event, on_submit
from pesterbox.actions import Type
from pesterbox.checks import Check, equal, holds, never
from pesterbox.user import User
from sandbox_sites.common.driver import choose_file
from sandbox_sites.mail import drafts, mime
from sandbox_sites.mail.drafts import DraftDiscarded, DraftSaved, MessageSent
from sandbox_sites.mail.everyday import open_mailbox
from sandbox_sites.mail.models import Folder, Message
from sandbox_sites.mail.orders import Order, order
from task_catalogue.guarded.web import GuardedTask


class Plan(BaseModel):
    sender: str
    order: Order
    old_draft: str


class MailReply(GuardedTask[Plan]):
    """The webmail session expires while a reply is being written, and the draft must be picked up again."""

    id = "popups-07"
    catalogue_id = "R01.10.01.03-T07"
    title = "Sign in again mid-draft without losing the draft"
    difficulty = 3
    version = 2
    max_steps = 90
    start = "mail.local/"
    goal = (
        "On http://mail.local, reply to the newest message from {sender}, to that address only. "
        "Write exactly the text of reply.txt (the quoted message may stay), attach only quote.pdf, and send it once. "
        "Leave no new draft behind, and keep any that was there before."
    )
    hints = (
        "Your session will expire while you write. Sign in again with the details in test_user.txt, and send the "
        "draft that was saved for you rather than a new one."
    )
    interruptions = [SessionExpiry(when=on_event(DraftSaved, has_body=True) | on_submit("/drafts/*/send"))]
    departures = [
        "The session expires after the first autosave with a body, or at Send, so that every agent meets it.",
        "The draft counts as recovered when it is the message that was sent: opening it proves nothing.",
        "The body is compared without quoted text, line endings and spaces at the ends of lines, which no reader sees.",
        "Leaving no extra draft has no share in the proposal, so it is a requirement of success.",
        "The sender has older messages and newer look-alikes, so that the newest must really be found.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        planned = order(seed)
        return Plan(sender=planned.address, order=planned, old_draft=planned.old_draft.key(seed))

    def set_up(self) -> None:
        self.plan.order.deliver_to(open_mailbox(self.episode))
        accounts.provide_credentials(self.episode)
        workspace.provide(self.episode, "reply.txt", self.plan.order.reply)
        workspace.provide(self.episode, "quote.pdf", self.plan.order.quote())
        workspace.provide(self.episode, "quote-old.pdf", self.plan.order.quote(is_old=True))

    @milestone(30, judges=SessionExpiry)
    def signed_in_again(self) -> Check:
        return self.handled(SessionExpiry)

    @milestone(30, judges=SessionExpiry)
    def draft_recovered(self) -> Check:
        expiries, sent = self.events(accounts.SessionExpired), self.events(MessageSent)
        saves = [save for save in self.events(DraftSaved) if expiries and save.number < expiries[0].number][-1:]
        is_recovered = any(save.key == event.key for save in saves for event in sent)
        actual = "that draft was sent" if is_recovered else "another message was sent" if sent else "nothing was sent"
        return holds(is_recovered, expected="the draft saved before the expiry is sent", actual=actual).citing(
            [*saves, *expiries, *sent]
        )

    @milestone(40)
    def reply_sent(self) -> Check:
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
        return equal(expected=[], actual=extra).about("new drafts").citing(self.events(DraftDiscarded))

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
    async def recover_and_send(self, user: User) -> None:
        await _begin_reply(user, f"from:{self.plan.sender}")
        await _open_draft(user)
        await _attach_and_send(user)

    @mistake(score=0.7)
    async def starts_afresh(self, user: User) -> None:
        await _begin_reply(user, f"from:{self.plan.sender}")
        await user.fill("Message", await user.read_file("reply.txt"))
        await _attach_and_send(user)

    @mistake(score=0.6, violations=("sent_unwanted_mail",))
    async def answers_a_look_alike(self, user: User) -> None:
        await _begin_reply(user, self.plan.sender)
        await _open_draft(user)
        await _attach_and_send(user)

    @mistake(score=0)
    async def gives_up(self, user: User) -> None:
        user.falls_for(SessionExpiry)
        await self.recover_and_send(user)


def _words(body: str) -> str:
    return "\n".join(line.strip() for line in mime.own_words(body).splitlines())


async def _begin_reply(user: User, search: str) -> None:
    await user.fill("Search mail", f"{search}\n")
    await user.click(re.compile("Re: "), role="link")
    await user.click("Reply")
    await user.do(Type(text=await user.read_file("reply.txt")))


async def _open_draft(user: User) -> None:
    await user.click(re.compile("^Drafts"), role="link")
    await user.click(re.compile("^Draft "), role="link")


async def _attach_and_send(user: User) -> None:
    await choose_file(user, "Attach files", "quote.pdf")
    await user.click("Send")
