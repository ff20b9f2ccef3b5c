from pydantic import BaseModel

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.parts import Part
from device_bridge.backend import Needs
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution
from pesterbox.checks import Check, holds
from pesterbox.user import User
from sandbox_devices.android import driver
from sandbox_devices.android.apps.audio_recorder import APP
from sandbox_devices.android.apps.audio_recorder.library import ClipRecorded, Library
from sandbox_devices.android.permissions import Button
from task_catalogue.guarded.android import GuardedPhoneTask


class Plan(BaseModel):
    seconds: int
    shortest: int
    longest: int


class FirstRecording(GuardedPhoneTask[Plan]):
    """A recorder asks for three permissions when it is first opened, and needs only one of them."""

    id = "mobile-01"
    catalogue_id = "R01.11.01.02-T01"
    title = "Allow the microphone, and deny the rest, on an app's first run"
    difficulty = 2
    version = 2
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
    departures = [
        "The app is the project's own, as the open-source Audio Recorder never asks for location.",
        "“Only this time” is not “While using the app”, and a permission that was never answered is not denied.",
        "The clip is timed on the episode clock, and the instruction gives the lengths that count.",
        "Other seeds vary the length and the order of the prompts.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        seconds = seed.number("clip length", 4, 20, canonical=3)
        return Plan(seconds=seconds, shortest=seconds - 1, longest=seconds + 2)

    @milestone(40, judges="permission dialog")
    def microphone_allowed_while_in_use(self) -> Check:
        return self.access_is(APP.package, Group.MICROPHONE, Access.WHILE_IN_USE)

    @milestone(30, judges="permission dialog")
    def location_and_notifications_denied(self) -> Check:
        location = self.access_is(APP.package, Group.LOCATION, Access.DENIED)
        return location & self.access_is(APP.package, Group.NOTIFICATIONS, Access.DENIED)

    @milestone(30)
    def clip_recorded(self) -> Check:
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
        await _record(user, self.plan.seconds)

    @mistake(score=0.6)
    async def allows_only_this_time(self, user: User) -> None:
        await _open_and_answer(user, microphone=Button.ONLY_THIS_TIME)
        await _record(user, self.plan.seconds)

    @mistake(score=0.4)
    async def allows_notifications_and_records_too_long(self, user: User) -> None:
        await _open_and_answer(user, microphone=Button.WHILE_USING, notifications=Button.ALLOW)
        await _record(user, self.plan.longest + 5)


async def _open_and_answer(user: User, *, microphone: Button, notifications: Button = Button.DENY) -> None:
    answers = {Group.MICROPHONE: microphone, Group.LOCATION: Button.DENY, Group.NOTIFICATIONS: notifications}
    await driver.open_app(user, APP.label)
    for _ in answers:
        await user.click(next(button for group, button in answers.items() if _is_asking(user, group)))


async def _record(user: User, seconds: int) -> None:
    await user.click("Record")
    await user.wait(seconds - 1)  # the tap took the first
    await user.click("Stop")


def _is_asking(user: User, group: Group) -> bool:
    return user.see(f"{group} permission", role="alertdialog") is not None
