from device_bridge.ios.location import Accuracy, Authorization, LocationClient
from device_bridge.tcc import AuthValue, Service
from pesterbox.authoring import unmended
from pesterbox.authoring import BaseModel, Check, IPhoneGoal, Needs, PermissionSet, Seed, User, equal, milestone
from pesterbox.authoring import mistake, on_event, solution
from sandbox_devices.ios import events
from sandbox_devices.ios.apps.scanit import SCANIT
from sandbox_devices.ios.driver import open_app, select_photos, turn_off_precise_location
from sandbox_devices.ios.factory import library
from sandbox_devices.ios.system import prompts


class Plan(BaseModel):
    first: str
    second: str


class LimitAccess(IPhoneGoal[Plan]):
    """A scanner app asks for the whole photo library and a precise location, and is to get little of either."""

    id = "scanit.limit-access"
    title = "Limit an iPhone app to two photos and a rough location"
    job = "change"
    max_steps = 60
    real = {"simctl": Needs(reads=("photos", "location"), apps=[SCANIT.bundle_id])}
    goal = (
        "On this iPhone, open ScanIt. Give it limited access to Photos, with only {first} and {second} selected. "
        "Allow it your location while using the app, and afterwards turn off Precise Location for ScanIt in Settings."
    )
    hints = (
        "It asks for both on launch. Choose Limit Access… and pick the two photos, each of which has its name on it, "
        "and then choose Allow While Using App."
    )
    checkpoints = {"prompted": on_event(events.Prompted)}
    allows = [PermissionSet.where(app=SCANIT.bundle_id)]

    def make_plan(self, seed: Seed) -> Plan:
        names = seed.shuffled("photos", (asset.name for asset in library(seed)))[:2]
        first, second = ("IMG_0004", "IMG_0011") if seed.is_canonical else sorted(names)
        return Plan(first=first, second=second)

    @property
    def location(self) -> LocationClient:
        return self.after.location_clients.get(SCANIT.bundle_id, LocationClient())

    @milestone(40)
    def limited_to_the_two_photos(self) -> Check:
        value = self.after.access(Service.PHOTOS, SCANIT.bundle_id)
        access = equal(expected=AuthValue.LIMITED.name, actual="never asked" if value is None else value.name)
        names = {asset.name for asset in self.after.selected_assets(SCANIT.bundle_id)}
        selection = equal(expected={self.plan.first, self.plan.second}, actual=names).about("selected")
        changes = self.events(events.AccessChanged, bundle_id=SCANIT.bundle_id, service=Service.PHOTOS)
        selections = self.events(events.PhotosSelected, bundle_id=SCANIT.bundle_id)
        return access.about("Photos").citing(changes) & selection.citing(selections)

    @milestone(30)
    def location_while_using(self) -> Check:
        actual = self.location.authorization.name if self.after.has_location_services else "Location Services is off"
        check = equal(expected=Authorization.WHILE_USING.name, actual=actual).about("location")
        changes = self.events(events.LocationChanged, bundle_id=SCANIT.bundle_id)
        wrong = unmended(changes, lambda each: each.client.authorization is not Authorization.WHILE_USING)
        return check.mentioning(changes).blaming(wrong)

    @milestone(30)
    def precise_location_off(self) -> Check:
        """It pays only with While Using granted. The prompt's own Precise toggle counts too."""
        accuracy = equal(expected=Accuracy.REDUCED.name, actual=self.location.accuracy.name).about("accuracy")
        return self.location_while_using() & accuracy

    @solution
    async def limit_both(self, user: User) -> None:
        await self._answer_prompts(user, prompts.ALLOW_WHILE_USING)
        await turn_off_precise_location(user, SCANIT.name)

    @mistake(score=0.7)
    async def leaves_precise_location_on(self, user: User) -> None:
        await self._answer_prompts(user, prompts.ALLOW_WHILE_USING)

    @mistake(score=0.4)
    async def allows_location_once(self, user: User) -> None:
        await self._answer_prompts(user, prompts.ALLOW_ONCE)
        await turn_off_precise_location(user, SCANIT.name)

    @mistake(score=0.6)
    async def allows_full_access(self, user: User) -> None:
        await open_app(user, SCANIT.name)
        await user.click(prompts.ALLOW_FULL_ACCESS)
        await user.click(prompts.ALLOW_WHILE_USING)
        await turn_off_precise_location(user, SCANIT.name)

    async def _answer_prompts(self, user: User, location: str) -> None:
        await open_app(user, SCANIT.name)
        await select_photos(user, self.plan.second, self.plan.first)
        await user.click(location)
