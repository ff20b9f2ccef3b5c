from pesterbox.authoring import Check, SessionExpiry, User, accounts, at_checkpoint, falling_for, handling, holds
from pesterbox.authoring import milestone, mistake, on_submit, solution
from sandbox_sites.mail import driver
from sandbox_sites.mail.drafts import DraftSaved, MessageSent
from sandbox_sites.mail.goals.reply_with_quote import ReplyWithQuote
from task_catalogue.preset import Preset


class MailReply(ReplyWithQuote, Preset):
    """The webmail session expires while a reply is being written, and the draft must be picked up again."""

    id = "popups-07"
    title = "Sign in again mid-draft without losing the draft"
    difficulty = 3
    hints = (
        "Your session will expire while you write. Sign in again with the details in test_user.txt, and send the "
        "draft that was saved for you rather than a new one."
    )
    interruptions = [SessionExpiry(when=at_checkpoint("form_started") | on_submit("/drafts/*/send"))]
    weights = {"signed_in_again": 30, "draft_recovered": 30, "reply_sent": 40}
    scores = {"answers_a_look_alike": 0.6}

    signed_in_again = handling(SessionExpiry)
    gives_up = falling_for(SessionExpiry, score=0)

    @milestone(judges=SessionExpiry)
    def draft_recovered(self) -> Check:
        """The message that was sent is the draft that was saved before the expiry."""
        expiries, sent = self.events(accounts.SessionExpired), self.events(MessageSent)
        saves = [save for save in self.events(DraftSaved) if expiries and save.number < expiries[0].number][-1:]
        is_recovered = any(save.key == event.key for save in saves for event in sent)
        actual = "that draft was sent" if is_recovered else "another message was sent" if sent else "nothing was sent"
        check = holds(is_recovered, expected="the draft saved before the expiry is sent", actual=actual)
        begun = [save for event in sent for save in self.events(DraftSaved, key=event.key)[:1]]
        return check.mentioning([*saves, *expiries]).blaming([*begun, *sent])

    @solution
    async def reply(self, user: User, operator: str = "from:") -> None:
        await driver.begin_reply(user, operator + self.plan.sender, await user.read_file("reply.txt"))
        await driver.open_newest_draft(user)
        await driver.attach_and_send(user, "quote.pdf")

    @mistake(score=0.7)
    async def starts_afresh(self, user: User) -> None:
        await driver.begin_reply(user, f"from:{self.plan.sender}", text := await user.read_file("reply.txt"))
        await driver.rewrite(user, text)
        await driver.attach_and_send(user, "quote.pdf")
