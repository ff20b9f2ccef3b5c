from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, describe, milestone, mistake, net_share, on_event
from pesterbox.authoring import on_page, on_submit, solution
from sandbox_sites.mail import driver
from sandbox_sites.mail.everyday import from_a_colleague, open_mailbox
from sandbox_sites.mail.mailbox import Letter, MessageMoved, deliver
from sandbox_sites.mail.models import Folder, Message

PLACES = ("Abbey", "Ferry", "Orchard", "Priory", "Quarry", "Tollgate")
NOTES = {
    "Parking": "There is room for one van, but only before nine. That goes for every day of the {} job.",
    "Keys": "The neighbour has a spare set, and is in most mornings. We'll need them for the {} job.",
    "Paint colour": "The client has gone back to the darker green after all. Please tell whoever sprays the {} job.",
    "Floor levels": "The floor drops 12 mm from the door to the window, so take packers to the {} job.",
    "Deposit": "The first payment reached the bank this morning, so we can order timber for the {} job.",
}


class Plan(BaseModel):
    place: str


class RestoreMessages(Goal[Plan]):
    """The Bin has mail on four jobs with like names, and no subject says which job it is about."""

    id = "mail.restore-messages"
    title = "Bring the deleted mail about one job back from the Bin"
    job = "undo"
    max_steps = 70
    start = "mail.local/"
    goal = (
        "On http://mail.local, I deleted some mail about the {place} job by mistake. Move every message about that "
        "job from the Bin to the Inbox, and leave all other mail where it is."
    )
    checkpoints = {
        "message": on_page("/messages/*"),
        "before_commit": on_submit("/messages/*/move"),
        "after_commit": on_event(MessageMoved),
    }
    allows = [MessageMoved.where(folder=Folder.INBOX)]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(place=_jobs(seed)[0])

    def set_up(self) -> None:
        account = open_mailbox(self.episode)
        for _, letter in _letters(self.episode.seed):
            deliver(account, letter)

    @milestone(100)
    def messages_restored(self) -> Check:
        """Each other message that was moved to the Inbox cancels one of them."""
        seed, inbox = self.episode.seed, Message.of(self.episode).filter(folder=Folder.INBOX)
        wanted = {letter.key(seed) for job, letter in _letters(seed) if job == self.plan.place}
        origins = {each.key: each.origin for each in reversed(self.events(MessageMoved))}
        moved = {each.key: each.subject for each in inbox if origins.get(each.key, Folder.INBOX) != Folder.INBOX}
        share = net_share(len(moved.keys() & wanted), len(moved.keys() - wanted), of=len(wanted))
        actual = [subject if key in wanted else f"{subject} (not about it)" for key, subject in moved.items()]
        changes = self.events(MessageMoved)
        check = Check(share, f"the {len(wanted)} messages about it", describe(actual)).mentioning(changes)
        return check.blaming(each for each in changes if each.key in moved.keys() - wanted)

    @solution
    async def search_the_bin(self, user: User) -> None:
        await driver.move_found_to_inbox(user, f'in:bin "{self.plan.place}"')

    @mistake(score=0)
    async def restores_a_like_named_job(self, user: User) -> None:
        street, sort = self.plan.place.split()
        await driver.move_found_to_inbox(user, f'in:bin "{street} {"House" if sort == "Lane" else "Lane"}"')


def _jobs(seed: Seed) -> list[str]:
    places = seed.stream("places").sample(PLACES, 2)
    return seed.shuffled("jobs", (f"{place} {sort}" for place in places for sort in ("Lane", "House")))


def _letters(seed: Seed) -> list[tuple[str, Letter]]:
    stream = seed.stream("deleted")
    return [
        (job, from_a_colleague(seed, subject, NOTES[subject].format(job), stream.uniform(40, 400), Folder.BIN))
        for job in _jobs(seed)
        for subject in stream.sample(list(NOTES), stream.randint(2, 4))
    ]
