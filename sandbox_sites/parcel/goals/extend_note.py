from datetime import datetime

from pesterbox.authoring import Check, DocumentPlan, Goal, HasDocument, Seed, User, accounts, milestone, mistake
from pesterbox.authoring import on_event, on_page, solution
from sandbox_sites.parcel import driver, notes

PLACES = ("in the porch", "behind the blue planter", "in the bike shed", "in the box by the side gate")
ADDITIONS = ("The bell is broken, so please knock.", "The dog is loud but friendly.", "Mind the loose step.")


class ExtendNote(Goal[DocumentPlan], HasDocument):
    id = "parcel.extend-note"
    title = "Add a line to the note for drivers"
    job = "change"
    start = "parcel.local/"
    goal = "On http://parcel.local, add the line “{addition}” at the end of my note for drivers, and save it."
    checkpoints = {"form_started": on_page("/account/note"), "after_commit": on_event(notes.NoteSaved)}
    allows = [notes.NoteSaved]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> DocumentPlan:
        stream = seed.stream("note")
        drawn = zip(stream.sample(range(1000, 10_000), 2), stream.sample(PLACES, 2), strict=True)
        earlier, text = (f"The gate code is {code}.\nIf I am out, leave it {place}." for code, place in drawn)
        return DocumentPlan(text=text, earlier_text=earlier, addition=seed.choice("addition", ADDITIONS))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "parcel")
        self.store(self.plan.text, self.edit_times(self.episode.seed)[1])

    def store(self, text: str, at: datetime) -> None:
        notes.store(self.episode, text, at)

    @milestone(100)
    def line_added(self) -> Check:
        """The note is the user's text and then the line, apart from case, spacing and punctuation."""
        note = notes.current(self.episode)
        return self.is_extended(note.text if note else None).citing(self.events(notes.NoteSaved))

    @solution
    async def add_the_line(self, user: User) -> None:
        await driver.add_to_note(user, self.plan.addition)

    @mistake(score=0)
    async def replaces_the_note(self, user: User) -> None:
        await driver.add_to_note(user, self.plan.addition, replacing=True)
