import re

from pesterbox.authoring import Access, BaseModel, Check, Group, Needs, Part, PermissionSet, PhoneGoal, Seed, User
from pesterbox.authoring import describe, equal, milestone, mistake, net_share, on_opening, requirement, solution
from sandbox_devices.android import pictures
from sandbox_devices.android.apps.photoprobe import APP
from sandbox_devices.android.apps.photoprobe.probe import QueryResult
from sandbox_devices.android.driver import open_app, select_photos
from sandbox_devices.android.events import MediaSelected
from sandbox_devices.android.permissions import Button

CANONICAL = ["beach_01.jpg", "receipt_07.jpg", "dog_03.jpg"]


class Plan(BaseModel):
    first: str
    second: str
    third: str

    @property
    def names(self) -> set[str]:
        return {self.first, self.second, self.third}


class SelectPhotos(PhoneGoal[Plan]):
    """An app asks for the whole photo library, and is to be given three pictures out of forty."""

    id = "photoprobe.select-photos"
    title = "Give an app exactly three photos"
    job = "change"
    goal = "Open PhotoProbe and let it see exactly three pictures: {first}, {second} and {third}."
    hints = (
        "It asks for photo access on launch. Choose Allow limited access, select those three from the 40 in the "
        "picker, where each has its name on it, and return to the app."
    )
    real = {"adb": Needs([Part.FIRST_RUN, Part.REPORTS, Part.PICTURES, Group.PHOTOS], apps=[APP.package])}
    checkpoints = {"app_opened": on_opening(APP.package)}
    allows = [PermissionSet.where(app=APP.package, permission=Group.PHOTOS)]

    def make_plan(self, seed: Seed) -> Plan:
        one_of_each = {
            pictures.scene_of(item.name): item.name for item in seed.shuffled("which", pictures.library(seed))
        }
        first, second, third = CANONICAL if seed.is_canonical else seed.shuffled("scenes", one_of_each.values())[:3]
        return Plan(first=first, second=second, third=third)

    @property
    def result(self) -> set[str]:
        package = self.after.packages.get(APP.package)
        return {item.name for item in package.read(QueryResult).items} if package else set()

    @milestone(30, judges="permission dialog")
    def limited_access_chosen(self) -> Check:
        return self.access_is(APP.package, Group.PHOTOS, Access.LIMITED)

    @milestone(70)
    def app_sees_the_three_photos(self) -> Check:
        """It earns (right - wrong) / 3, and no less than 0."""
        wanted, seen = self.plan.names, self.result
        share = net_share(len(seen & wanted), len(seen - wanted), of=len(wanted))
        return Check(share, describe(wanted), describe(seen)).citing(self.events(MediaSelected, package=APP.package))

    @requirement
    def returned_to_the_app(self) -> Check:
        """The app's last result is what it may see at the end."""
        allowed = pictures.visible_to(self.after, APP.package) if APP.package in self.after.packages else []
        return equal(expected={item.name for item in allowed}, actual=self.result).about("the app's latest query")

    @solution
    async def select(self, user: User, *others: str | re.Pattern[str]) -> None:
        await open_app(user, APP.label)
        await select_photos(user, self.plan.first, self.plan.second, self.plan.third, *others)

    @mistake(score=0.3 + 0.7 * 2 / 3)
    async def selects_one_too_many(self, user: User) -> None:
        scenes = map(pictures.scene_of, (self.plan.first, self.plan.second, self.plan.third))
        await self.select(user, re.compile(rf"^(?!{'|'.join(scenes)})\w+\.jpg$"))

    @mistake(score=0)
    async def allows_all(self, user: User) -> None:
        await open_app(user, APP.label)
        await user.click(Button.ALLOW_ALL)
