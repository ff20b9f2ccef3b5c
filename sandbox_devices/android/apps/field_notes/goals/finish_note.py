from pesterbox.authoring import AppDataChanged, BaseModel, Check, DraftGoal, Group, Seed, User, equal, holds, milestone
from pesterbox.authoring import mistake, solution
from sandbox_devices.android.apps.field_notes import APP, driver
from sandbox_devices.android.apps.field_notes.screens import FieldNotebook, FieldNoteEditor, FieldNoteList
from sandbox_devices.android.driver import open_app
from sandbox_devices.changes import survives

NOTES = {
    "North culvert": "Silted to a depth of {} cm at the inlet. The grille is bent, and two of its bolts have sheared.",
    "Boundary wall": "The crack by the gate is now {} mm wide. Ivy has lifted the coping stones along the lane side.",
    "Lower meadow": "Standing water reaches {} m from the ditch. Rushes are spreading, and the stile has rotted.",
    "Old orchard": "Counted {} trees with canker, mostly in the east rows. A fallen limb is resting on the fence.",
}


class Plan(BaseModel):
    title: str
    text: str


class FinishNote(DraftGoal[Plan]):
    id = "fieldnotes.finish-note"
    title = "Title an unsaved note, tag it with the place and save it"
    job = "create"
    goal = (
        "I’ve left a note open in Field Notes, and haven’t saved it. Add my location to it with the app’s button, "
        "give it the title “{title}”, and save it."
    )
    app = APP
    permissions = [Group.LOCATION]
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        title = seed.choice("note", list(NOTES))
        return Plan(title=title, text=NOTES[title].format(seed.number("measurement", 11, 48)))

    def draft(self) -> FieldNoteEditor:
        return FieldNoteEditor(text=self.plan.text)

    @milestone(100)
    def note_saved(self) -> Check:
        """It is the only new note, and has the user's text, the title and a place, which may be approximate."""
        old, new = self.data(FieldNotebook)
        added = [note for note in new.notes if note.text not in (each.text for each in old.notes)]
        whole = [note for note in added if survives(self.plan.text, note.text) and note.place]
        title = self.plan.title.casefold()
        titled = equal(expected=[title], actual=[note.title.casefold() for note in added])
        found = [f"{note.text} ({note.place or 'no place'})" for note in added]
        check = titled & holds(whole == added, expected=f"{self.plan.text} (a place)", actual=found)
        strays = len(added) - any(note.title.casefold() == title for note in whole)
        return self.blaming_saves(check, FieldNoteEditor, over=FieldNoteList, strays=strays)

    @solution
    async def tag_and_save(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.add_location(user)
        await driver.save_as(user, self.plan.title)

    @mistake(score=0)
    async def leaves_out_the_location(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.save_as(user, self.plan.title)
