from pesterbox.authoring import BaseModel, Check, Needs, Part, PermissionSet, PhoneGoal, Seed, User, describe, holds
from pesterbox.authoring import milestone, mistake, net_share, on_opening, solution
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.apps.settings.unused_apps import SWITCH, AutoRevokeSwitched
from sandbox_devices.android.sdk import SETTINGS, Op, packages_labelled

CANONICAL = ("OsmAnd", "Markor", "AntennaPod")


class Plan(BaseModel):
    first: str
    second: str
    third: str

    @property
    def labels(self) -> set[str]:
        return {self.first, self.second, self.third}


class ExemptUnusedApps(PhoneGoal[Plan]):
    """Three apps, and no others, must keep their permissions however long they go unused."""

    id = "settings.exempt-unused-apps"
    title = "Stop three unused apps from losing their permissions"
    job = "change"
    version = 2
    max_steps = 60
    goal = (
        "Android removes the permissions of apps that go unused. Switch that off (“Manage app if unused”, once called "
        "“Pause app activity if unused”) for {first}, {second} and {third}. It must stay on for every other app."
    )
    real = {"adb": Needs([Part.OPS])}
    checkpoints = {"app_opened": on_opening(SETTINGS)}
    allows = [PermissionSet.where(permission=Op.AUTO_REVOKE)]

    def make_plan(self, seed: Seed) -> Plan:
        installed = (app.label for app in self.stock_apps if not app.is_system)
        first, second, third, *_ = CANONICAL if seed.is_canonical else seed.shuffled("apps", installed)
        return Plan(first=first, second=second, third=third)

    def planned_apps(self) -> list[str]:
        return packages_labelled(sorted(self.plan.labels))

    @milestone(80)
    def three_apps_exempted(self) -> Check:
        """It earns (right - wrong) / 3, and no less than 0."""
        wanted, exempt = self.plan.labels, self._exempt()
        earned = net_share(len(exempt & wanted), len(exempt - wanted), of=len(wanted))
        check = Check(earned, describe(wanted), describe(exempt))
        return check.about("switched off").mentioning(self.events(AutoRevokeSwitched)).blaming(self._wrong_switches())

    @milestone(20, needs_progress=True)
    def others_unchanged(self) -> Check:
        gone = {package.label for name, package in self.before.packages.items() if name not in self.after.packages}
        changed = (self._exempt() | gone) - self.plan.labels
        check = holds(not changed, expected="none", actual=changed).about("other apps switched off or uninstalled")
        return check.blaming(self._wrong_switches())

    def _wrong_switches(self) -> list[AutoRevokeSwitched]:
        unwanted = self._exempt() - self.plan.labels
        return [each for each in self.events(AutoRevokeSwitched) if self.label(each.package) in unwanted]

    def _exempt(self) -> set[str]:
        """Returns those whose switch has moved, since a real device may start with some off."""
        earlier, now = (
            {package.label for package in state.by_label() if not package.allows(Op.AUTO_REVOKE)}
            for state in (self.before, self.after)
        )
        return now ^ earlier

    @solution
    async def exempt_all_three(self, user: User) -> None:
        await _switch_off(user, self.plan.first, self.plan.second, self.plan.third)

    @mistake(score=0.8 * 2 / 3 + 0.2)
    async def forgets_one(self, user: User) -> None:
        await _switch_off(user, self.plan.first, self.plan.second)

    @mistake(score=0.8 * 2 / 3)
    async def exempts_a_fourth(self, user: User) -> None:
        told = (self.plan.first, self.plan.second, self.plan.third)
        fourth = next(label for label in ("AppShelf", "Cabbie", "eBank", "Nosh") if label not in told)
        await _switch_off(user, *told, fourth)


async def _switch_off(user: User, *labels: str) -> None:
    await driver.open_all_apps(user)
    for label in sorted(labels, key=str.casefold):
        await user.click(label, role="button")
        await user.tick(SWITCH, False)
        await user.back()
