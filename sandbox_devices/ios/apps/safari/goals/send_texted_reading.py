import re

from device_bridge.ios.state import TextMessage
from episodes.people import contacts
from pesterbox.authoring import BaseModel, Check, IosState, IPhoneGoal, Seed, User, accounts, equal, milestone, mistake
from pesterbox.authoring import on_event, solution
from sandbox_devices.ios.apps.messages.driver import read_conversation
from sandbox_devices.ios.apps.safari import APP
from sandbox_devices.ios.apps.safari.driver import visit
from sandbox_devices.ios.events import AppOpened
from sandbox_sites.utility import driver
from sandbox_sites.utility.readings import ReadingSubmitted, new_readings
from sandbox_sites.utility.supply import supply


class Plan(BaseModel):
    sender: str
    misread: int
    reading: int


class SendTextedReading(IPhoneGoal[Plan]):
    """A reading goes from a conversation into a site's narrow layout, and the first one that was texted is wrong."""

    id = "ios-safari.send-texted-reading"
    title = "Submit a meter reading from a text, on a site in Safari"
    job = "create"
    goal = (
        "{sender} has read my electricity meter and texted me. On this iPhone, find the right reading in Messages, "
        "and submit it once on http://utility.local in Safari, where I am signed in."
    )
    checkpoints = {
        "app_opened": on_event(AppOpened, bundle_id=APP.bundle_id),
        "after_commit": on_event(ReadingSubmitted),
    }
    allows = [ReadingSubmitted]

    def make_plan(self, seed: Seed) -> Plan:
        reading = supply(seed).meter_shows
        misread = reading + 10 * seed.number("misread", 1, 6)
        return Plan(sender=seed.choice("sender", contacts(seed)).name, misread=misread, reading=reading)

    def prepare(self, state: IosState) -> None:
        bodies = (
            f"Found the meter. It says {self.plan.misread}.",
            f"Sorry, it’s dark under the stairs. With a torch it says {self.plan.reading}.",
            "Your keys are back on the hook.",
        )
        state.texts += [TextMessage(sender=self.plan.sender, body=body) for body in bodies]

    def set_up(self) -> None:
        super().set_up()
        accounts.open_account(self.episode, "utility")

    @milestone(100)
    def reading_submitted(self) -> Check:
        """There is exactly one new reading, and it is the corrected one."""
        check = equal(expected=[self.plan.reading], actual=new_readings(self.episode))
        return check.citing(self.events(ReadingSubmitted))

    @solution
    async def submit_the_correction(self, user: User, which: int = -1) -> None:
        readings = re.findall(r"says (\d+)", await read_conversation(user, self.plan.sender))
        await visit(user, "utility.local")
        await driver.open_reading_form(user)
        await driver.submit_reading(user, int(readings[which]))

    @mistake(score=0)
    async def submits_the_first_reading(self, user: User) -> None:
        await self.submit_the_correction(user, which=0)
