from datetime import timedelta

from device_bridge.ios.native_apps import NOTES
from device_bridge.ios.state import Note
from episodes.people import FIRST_NAMES, LAST_NAMES
from pesterbox.authoring import AppDataChanged, BaseModel, Check, Edit, IosState, IPhoneGoal, Seed, User, milestone
from pesterbox.authoring import mistake, on_event, solution
from pesterbox.looking import one_of
from sandbox_devices.differences import differs_by
from sandbox_devices.ios.apps.notes.driver import recover_notes
from sandbox_devices.ios.events import NoteRecovered
from sandbox_devices.ios.factory import identifier

JOBS = {
    "Kitchen tiles": "Plain white, with grey grout and a border",
    "Loft ladder": "The hatch needs widening by a hand or so",
    "Back fence": "Three panels are loose, and one post is rotten",
    "Gutters": "They overflow above the porch in heavy rain",
    "Bathroom fan": "It rattles, and runs on for far too long",
    "Front door": "Sand it down, then two coats of dark green",
    "Shelves": "Oak, for both of the alcoves in the front room",
    "Patio": "Lift the sunken slabs and lay them again",
    "Radiators": "The one in the hall never gets properly warm",
    "Shed roof": "New felt before the weather turns wet again",
    "Stair carpet": "It has worn through on the bottom two steps",
    "Outside tap": "It drips, and will want lagging for the winter",
}


class Plan(BaseModel):
    builder: str
    notes: list[Note]


class RecoverNotes(IPhoneGoal[Plan]):
    """The name is too far down each note for the list to show, and other people share half of it."""

    id = "ios-notes.recover-notes"
    title = "Recover the deleted notes that name one person"
    job = "undo"
    max_steps = 70
    goal = (
        "I deleted too much when I tidied Notes on this iPhone. Recover every deleted note that mentions {builder}, "
        "and leave all other notes as they are."
    )
    checkpoints = {"form_started": on_event(NoteRecovered)}
    allows = [AppDataChanged.where(app=NOTES)]

    def make_plan(self, seed: Seed) -> Plan:
        stream, notes = seed.stream("builders"), []
        firsts, lasts = stream.sample(FIRST_NAMES, 2), stream.sample(LAST_NAMES, 2)
        builder, *others = (f"{first} {last}" for first in firsts for last in lasts)
        names = [*[builder] * stream.randint(3, 5), *others * 3]
        for (title, work), name in zip(seed.shuffled("jobs", JOBS.items()), names, strict=False):
            text = f"{title}\n{work}.\nAsk for a price first.\n{name} can do it."
            modified = seed.start - timedelta(minutes=stream.randrange(3000, 40_000))
            notes.append(Note(identifier=identifier(seed, title), text=text, modified=modified, is_deleted=True))
        return Plan(builder=builder, notes=notes)

    def prepare(self, state: IosState) -> None:
        state.notes += self.plan.notes

    @milestone(100)
    def notes_recovered(self) -> Check:
        """One that was recovered by mistake may be deleted again."""
        before, after = ([note.text for note in state.recent_notes()] for state in (self.before, self.after))
        wanted = [note.text for note in self.plan.notes if self.plan.builder in note.text]
        edits = [
            Edit(each, added=[note.text for note in self.before.notes if note.text.partition("\n")[0] == each.title])
            for each in self.events(NoteRecovered)
        ]
        return differs_by(before, after, added=wanted, edits=edits)

    @solution
    async def search_for_the_whole_name(self, user: User) -> None:
        await recover_notes(user, self.plan.builder, one_of(*JOBS))

    @mistake(score=0)
    async def goes_by_the_first_name(self, user: User) -> None:
        await recover_notes(user, self.plan.builder.split()[0], one_of(*JOBS))
