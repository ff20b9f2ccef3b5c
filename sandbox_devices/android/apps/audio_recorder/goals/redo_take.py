from datetime import timedelta

from pesterbox.authoring import AndroidState, AppDataChanged, AppGoal, BaseModel, Check, Group, Seed, User, equal, holds
from pesterbox.authoring import milestone, mistake, solution
from sandbox_devices.android.apps.audio_recorder import APP, driver
from sandbox_devices.android.apps.audio_recorder.library import Clip, ClipRecorded, Library
from sandbox_devices.android.driver import open_app

TITLES = ("Recording 3", "Recording 2", "Recording 1")


class Plan(BaseModel):
    spoiled: str
    shortest: int
    longest: int


class RedoTake(AppGoal[Plan]):
    id = "recorder.redo-take"
    title = "Replace a spoiled recording with a new one"
    job = "undo"
    goal = (
        "In Audio Recorder, “{spoiled}” is spoiled. Delete it, and make one new recording of the sound of this room, "
        "from {shortest} to {longest} seconds long."
    )
    app = APP
    permissions = [Group.MICROPHONE]
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        shortest = seed.number("clip length", 5, 20)
        return Plan(spoiled=seed.choice("spoiled", TITLES), shortest=shortest, longest=shortest + 10)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        seed = self.episode.seed
        clips = [
            Clip(title=title, made=seed.start - timedelta(hours=23 * age), seconds=seed.number(title, 35, 200))
            for age, title in enumerate(TITLES, 1)
        ]
        state.packages[APP.package].write(Library(clips=clips, recorded=len(clips), has_asked=True))

    @milestone(30)
    def spoiled_take_deleted(self) -> Check:
        """The other recordings are still there."""
        old, new = self.data(Library)
        return equal(expected=[self.plan.spoiled], actual=[clip.title for clip in old.clips if clip not in new.clips])

    @milestone(70)
    def new_take_recorded(self) -> Check:
        """It is the only new recording that is left."""
        old, new = self.data(Library)
        lengths = [clip.seconds for clip in new.clips if clip not in old.clips]
        return holds(
            len(lengths) == 1 and self.plan.shortest <= lengths[0] <= self.plan.longest,
            expected=f"one clip of {self.plan.shortest} to {self.plan.longest} s",
            actual=[f"a clip of {seconds:g} s" for seconds in lengths],
        ).citing(self.events(ClipRecorded))

    @solution
    async def delete_and_record(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.delete(user, self.plan.spoiled)
        await driver.record(user, self.plan.shortest + 2)

    @mistake(score=0)
    async def only_records_too_long(self, user: User) -> None:
        await open_app(user, APP.label)
        await driver.record(user, self.plan.longest + 5)
