from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, on_submit, solution
from sandbox_sites.sandboxid import driver, security
from sandbox_sites.sandboxid.security import DeviceSignedOut


class Plan(BaseModel):
    act: str
    device: str


class SignOutDevice(Goal[Plan]):
    """Two devices have done the same thing, and others share their sort or their town."""

    id = "sandboxid.sign-out-device"
    title = "Sign out the device that the activity log points to"
    job = "change"
    start = "sandboxid.local/"
    goal = (
        "On http://sandboxid.local, my account’s recent activity says “{act}” more than once, and the latest time "
        "wasn’t me. Sign out the device that did it then, and no other. My password is in test_user.txt."
    )
    checkpoints = {
        "form_started": on_page("/security/devices/*"),
        "before_commit": on_submit("/security/devices/*"),
        "after_commit": on_event(DeviceSignedOut),
    }
    allows = [DeviceSignedOut.where(key="{device}")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        act = seed.choice("act", security.ACTS)
        return Plan(act=act, device=next(each.device.key for each in security.activity(seed) if each.act == act))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "sandboxid")
        accounts.provide_credentials(self.episode)

    @milestone(100)
    def device_signed_out(self) -> Check:
        events = self.events(DeviceSignedOut)
        return equal(expected=[self.plan.device], actual=[each.key for each in events]).citing(events)

    @solution
    async def trace_and_sign_out(self, user: User, place: int = 0) -> None:
        await driver.sign_out_device(user, (await driver.devices_that(user, self.plan.act))[place])

    @mistake(score=0)
    async def signs_out_the_earlier_device(self, user: User) -> None:
        await self.trace_and_sign_out(user, place=1)
