import re
from collections import Counter

from pesterbox.authoring import AppGoal, BaseModel, Check, FileChanged, Group, Seed, User, equal, milestone, mistake
from pesterbox.authoring import on_showing, solution
from sandbox_devices.android import pictures
from sandbox_devices.android.apps.gallery import APP, driver
from sandbox_devices.android.apps.markor import notebook
from sandbox_devices.android.apps.markor.driver import write_note
from sandbox_devices.android.apps.markor.screens import MarkorEditor
from sandbox_devices.android.dates import with_weekday


class Plan(BaseModel):
    album: str
    day: str
    note: str
    photo: str


class NamePhoto(AppGoal[Plan]):
    id = "gallery.name-photo"
    title = "Find the photo from a given day, and note its name"
    job = "find"
    max_steps = 80
    goal = (
        "I want a print of the photo that I took on {day}, which is in the {album} album in Gallery. Write its file "
        "name in a new Markor note called {note}, and name no other photo there."
    )
    app = APP
    permissions = [Group.PHOTOS]
    checkpoints = {"form_started": on_showing(MarkorEditor)}
    allows = [FileChanged.where(path=notebook.FOLDER + "{note}")]

    def make_plan(self, seed: Seed) -> Plan:
        photos = pictures.library(seed)
        taken = Counter((each.album, each.taken.date()) for each in photos)
        photo = seed.choice("photo", [each for each in photos if taken[each.album, each.taken.date()] == 1])
        return Plan(album=photo.album, day=with_weekday(photo.taken), note="to_print.md", photo=photo.name)

    @milestone(100)
    def photo_named(self) -> Check:
        """The extension may be left out."""
        note = (notebook.read(self.after, self.plan.note) or "").casefold()
        found = re.findall(rf"({'|'.join(pictures.ALBUMS)})\\?_(\d+)", note)
        named = {f"{scene}_{number}.jpg" for scene, number in found}
        return equal(expected={self.plan.photo}, actual=named).citing(notebook.writes(self.episode))

    @solution
    async def look_through_the_album(self, user: User) -> None:
        await write_note(user, self.plan.note, [await driver.find_photo(user, self.plan.album, self.plan.day)])

    @mistake(score=0)
    async def guesses_at_two(self, user: User) -> None:
        await write_note(user, self.plan.note, ["dog_03.jpg or beach_01.jpg"])
