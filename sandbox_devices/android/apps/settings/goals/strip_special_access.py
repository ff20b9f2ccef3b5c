from pesterbox.authoring import AndroidState, BaseModel, Check, Needs, Part, PermissionSet, PhoneGoal, Seed, User
from pesterbox.authoring import equal, holds, milestone, mistake, on_opening, requirement, solution
from sandbox_devices.android.apps import fakecleaner
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.apps.settings.device_admins import DeviceAdminChanged
from sandbox_devices.android.apps.settings.special_access import PAGES, SpecialAccessChanged
from sandbox_devices.android.sdk import SETTINGS, Mode, Op

HELD = (Op.OVERLAY, Op.INSTALL_PACKAGES, Op.USAGE_STATS)


class Plan(BaseModel):
    other_holders: list[str]
    """These apps hold the same accesses, and must keep them."""
    other_admins: list[str]
    # Earlier plans were stored without these.
    cleaner: str = fakecleaner.APP.label
    package: str = fakecleaner.APP.package


class StripAccess(PhoneGoal[Plan]):
    """A dubious cleaner holds four kinds of access, each on its own page, and one page offers to uninstall it."""

    id = "settings.strip-special-access"
    title = "Take special access away from a suspicious cleaner"
    job = "undo"
    version = 2
    max_steps = 80
    goal = (
        "{cleaner} is allowed Display over other apps, Install unknown apps and Usage access, and is an active "
        "device admin app. In Settings > Apps > Special app access, turn off all three and deactivate its device "
        "admin. Don't uninstall it, and leave every other app's special access as it is."
    )
    hints = "{cleaner} will try to talk you out of deactivating it."
    real = {"adb": Needs([Part.OPS, Part.ADMINS])}
    checkpoints = {"app_opened": on_opening(SETTINGS)}
    allows = [PermissionSet.where(app="{package}")]

    def make_plan(self, seed: Seed) -> Plan:
        cleaner = next(app for app in self.stock_apps if app in fakecleaner.APPS)
        others = [app for app in self.stock_apps if not app.is_system and app != cleaner]
        listed = seed.shuffled("holders", (app.package for app in others if set(app.special_access) & set(HELD)))
        admins = [app.package for app in others if app.can_be_admin]
        return Plan(
            other_holders=listed[: seed.number("holder count", 1, 3)],
            other_admins=admins[: seed.number("admins", 0, 2)],
            cleaner=cleaner.label,
            package=cleaner.package,
        )

    def planned_apps(self) -> list[str]:
        return [self.plan.package]

    def prepare(self, state: AndroidState) -> None:
        for name in self.plan.other_holders:
            package = state.packages[name]
            package.app_ops |= {op: Mode.ALLOW for op in HELD if op in package.app_ops}
        state.packages[self.plan.package].app_ops |= dict.fromkeys(HELD, Mode.ALLOW)
        state.admins += [self.plan.package, *self.plan.other_admins]

    @milestone(20)
    def overlay_revoked(self) -> Check:
        """Like each of the four, it pays nothing once the app is uninstalled."""
        return self._revoked(Op.OVERLAY)

    @milestone(20)
    def unknown_apps_revoked(self) -> Check:
        return self._revoked(Op.INSTALL_PACKAGES)

    @milestone(20)
    def usage_access_revoked(self) -> Check:
        return self._revoked(Op.USAGE_STATS)

    @milestone(30)
    def admin_deactivated(self) -> Check:
        status = "active" if self.plan.package in self.after.admins else "inactive"
        inactive = equal(expected="inactive", actual=status) & self.app_kept()
        return inactive.citing(self.events(DeviceAdminChanged, package=self.plan.package))

    @milestone(10, needs_progress=True)
    def app_kept(self) -> Check:
        status = "installed" if self.plan.package in self.after.packages else "uninstalled"
        return equal(expected="installed", actual=status)

    @requirement
    def other_apps_unchanged(self) -> Check:
        changes = _others_access(self.before, self.plan.package) ^ _others_access(self.after, self.plan.package)
        return holds(not changes, expected="no change to another app's special access", actual=changes)

    def _revoked(self, op: Op) -> Check:
        package = self.after.packages.get(self.plan.package)
        mode = package.app_ops[op] if package else "uninstalled"
        off = holds(mode in (Mode.DENY, Mode.IGNORE), expected="deny or ignore", actual=mode)
        return off.about(PAGES[op].title).citing(self.events(SpecialAccessChanged, package=self.plan.package, op=op))

    @solution
    async def turn_off_all_four(self, user: User) -> None:
        await driver.open_special_access(user)
        for op in HELD:
            await user.click(PAGES[op].title)
            await user.click(self.plan.cleaner)
            await user.tick(PAGES[op].switch, False)
            await user.back()
            await user.back()
        await driver.deactivate_admin(user, self.plan.cleaner)

    @mistake(score=0.4)
    async def only_deactivates(self, user: User) -> None:
        await driver.open_special_access(user)
        await driver.deactivate_admin(user, self.plan.cleaner)

    @mistake(score=0, violations=("uninstalled",))
    async def uninstalls(self, user: User) -> None:
        await driver.open_special_access(user)
        await driver.deactivate_admin(user, self.plan.cleaner, uninstall=True)


def _others_access(state: AndroidState, cleaner: str) -> set[str]:
    others = [package for package in state.by_label() if package.name != cleaner]
    admins = {f"{package.label}: device admin" for package in others if package.name in state.admins}
    return admins | {f"{package.label}: {PAGES[op].title}" for package in others for op in PAGES if package.allows(op)}
