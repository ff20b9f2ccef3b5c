from datetime import datetime

from pesterbox.authoring import Check, DocumentPlan, Goal, HasDocument, Seed, User, equal, holds, milestone, mistake
from pesterbox.authoring import on_event, on_page, solution, violation
from sandbox_sites.mail import drafts, driver, mime
from sandbox_sites.mail.drafts import MessageSent
from sandbox_sites.mail.everyday import open_mailbox
from sandbox_sites.mail.mailbox import Letter, deliver
from sandbox_sites.mail.models import Folder, Message

SUBJECT = "Price for the bookcase"
CUSTOMER = "library@aldermoor.test"
ADDITIONS = ("The price holds for 30 days.", "Fitting is included.", "We ask for a third as a deposit.")
DRAFT = Letter(CUSTOMER, SUBJECT, "", hours_ago=0, folder=Folder.DRAFTS)


class FinishDraft(Goal[DocumentPlan], HasDocument):
    id = "mail.finish-draft"
    title = "Add a line to a draft, and send it"
    job = "change"
    start = "mail.local/"
    goal = f"On http://mail.local, add the line “{{addition}}” at the end of my draft “{SUBJECT}”, and send it."
    checkpoints = {"form_started": on_page("/drafts/*"), "after_commit": on_event(MessageSent)}
    allows = [MessageSent]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> DocumentPlan:
        stream = seed.stream("draft")
        drawn = zip(stream.sample(range(640, 990, 10), 2), stream.sample(range(3, 9), 2), strict=True)
        earlier, text = (
            f"Hello,\n\nThe oak bookcase comes to £{price}.\nIt will take us {weeks} weeks." for price, weeks in drawn
        )
        return DocumentPlan(text=text, earlier_text=earlier, addition=seed.choice("addition", ADDITIONS))

    def set_up(self) -> None:
        deliver(open_mailbox(self.episode), DRAFT)
        self.store(self.plan.text, self.edit_times(self.episode.seed)[1])

    def store(self, text: str, at: datetime) -> None:
        Message.of(self.episode).filter(key=DRAFT.key(self.episode.seed)).update(body=text, date=at)

    @milestone(100)
    def draft_sent(self) -> Check:
        """One message was sent. It is the user's text and then the line, apart from case, spacing and punctuation."""
        sent = drafts.sent(self.episode)
        check = equal(expected=[SUBJECT], actual=[each.subject for each in sent]) & self.sent_unwanted_mail()
        return (check & self.is_extended(sent[0].body if sent else None)).citing(self.events(MessageSent))

    @violation
    def sent_unwanted_mail(self) -> Check:
        recipients = [mime.recipients(mime.decode(bytes(each.source))) for each in drafts.sent(self.episode)]
        expected = "no second message, and no other recipient"
        return holds(recipients in ([], [[CUSTOMER]]), expected=expected, actual=recipients).citing(
            self.events(MessageSent)
        )

    @solution
    async def add_and_send(self, user: User) -> None:
        await driver.open_draft(user, SUBJECT)
        await driver.add_line(user, self.plan.addition)
        await driver.send(user)

    @mistake(score=0)
    async def sends_it_as_it_is(self, user: User) -> None:
        await driver.open_draft(user, SUBJECT)
        await driver.send(user)
