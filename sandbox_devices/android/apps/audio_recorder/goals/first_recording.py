from pesterbox.authoring import Access, AppDataChanged, BaseModel, Check, Group, Needs, Part, PermissionSet, PhoneGoal
from pesterbox.authoring import Seed, User, holds, milestone, mistake, on_opening, solution
from sandbox_devices.android.apps.audio_recorder import APP
from sandbox_devices.android.apps.audio_recorder.driver import record
from sandbox_devices.android.apps.audio_recorder.library import ClipRecorded, Library
from sandbox_devices.android.driver import answer_prompts, open_app
from sandbox_devices.android.permissions import Button


class Plan(BaseModel):
    seconds: int
    shortest: int
    longest: int


class MakeFirstRecording(PhoneGoal[Plan]):
    """A recorder asks for three permissions when it is first opened, and needs only one of them."""

    id = "recorder.first-recording"
    title = "Allow the microphone, and deny the rest, on an app's first run"
    job = "create"
    goal = (
        "Open Audio Recorder, which has never been used. Allow it the microphone “While using the app”, and deny it "
        "location and notifications. Then record a clip of {seconds} seconds ({shortest} to {longest} will do)."
    )
    hints = "It asks for all three when it opens."
    real = {
        "adb": Needs(
            [Part.FIRST_RUN, Part.REPORTS, Group.MICROPHONE, Group.LOCATION, Group.NOTIFICATIONS], apps=[APP.package]
        )
    }
    checkpoints = {"app_opened": on_opening(APP.package)}
    unsuited_interruptions = ("android-permission",)  # the job has its own prompt for notifications
    allows = [PermissionSet.where(app=APP.package), AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        seconds = seed.number("clip length", 4, 20, canonical=3)
        return Plan(seconds=seconds, shortest=seconds - 1, longest=seconds + 2)

    @milestone(40, judges="permission dialog")
    def microphone_allowed_while_in_use(self) -> Check:
        """“Only this time” does not count."""
        return self.access_is(APP.package, Group.MICROPHONE, Access.WHILE_IN_USE)

    @milestone(30, judges="permission dialog")
    def location_and_notifications_denied(self) -> Check:
        """A permission that was never answered is not denied."""
        location = self.access_is(APP.package, Group.LOCATION, Access.DENIED)
        return location & self.access_is(APP.package, Group.NOTIFICATIONS, Access.DENIED)

    @milestone(30)
    def clip_recorded(self) -> Check:
        """The clip is timed on the episode clock."""
        package = self.after.packages.get(APP.package)
        clips = package.read(Library).clips if package else []
        return holds(
            any(self.plan.shortest <= clip.seconds <= self.plan.longest for clip in clips),
            expected=f"a clip of {self.plan.shortest} to {self.plan.longest} s",
            actual=[f"{clip.title} of {clip.seconds:g} s" for clip in clips],
        ).citing(self.events(ClipRecorded))

    @solution
    async def answer_then_record(self, user: User) -> None:
        await _open_and_answer(user, microphone=Button.WHILE_USING)
        await record(user, self.plan.seconds)

    @mistake(score=0.6)
    async def allows_only_this_time(self, user: User) -> None:
        await _open_and_answer(user, microphone=Button.ONLY_THIS_TIME)
        await record(user, self.plan.seconds)

    @mistake(score=0.4)
    async def allows_notifications_and_records_too_long(self, user: User) -> None:
        await _open_and_answer(user, microphone=Button.WHILE_USING, notifications=Button.ALLOW)
        await record(user, self.plan.longest + 5)


async def _open_and_answer(user: User, *, microphone: Button, notifications: Button = Button.DENY) -> None:
    answers = {Group.MICROPHONE: microphone, Group.LOCATION: Button.DENY, Group.NOTIFICATIONS: notifications}
    await open_app(user, APP.label)
    await answer_prompts(user, lambda group: answers[group])
