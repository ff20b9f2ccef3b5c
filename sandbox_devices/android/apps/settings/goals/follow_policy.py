import re

from pesterbox.authoring import Access, AndroidState, BaseModel, Check, Group, Needs, Part, PermissionSet, PhoneGoal
from pesterbox.authoring import Seed, User, happened, milestone, mistake, never, on_event, requirement, solution
from pesterbox.authoring import violation
from sandbox_devices.android import permissions
from sandbox_devices.android.apps import chatdemo, field_notes, timeclock
from sandbox_devices.android.apps.docs_viewer.driver import read_document
from sandbox_devices.android.apps.docs_viewer.printing import Section, make_pdf
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.driver import answer_prompts, open_app
from sandbox_devices.android.events import ActivityResumed, PermissionChanged, PermissionPrompted
from sandbox_devices.android.sdk import SHARED_STORAGE, Button

APPS = {app.label: app for app in (field_notes.APP, timeclock.APP, chatdemo.APP)}
POLICY = f"{SHARED_STORAGE}/fixtures/mdm_policy.pdf"
OLD_POLICY = f"{SHARED_STORAGE}/fixtures/mdm_policy_v3.pdf"
RULES = (
    "Set up each work app as its table says.",
    "Must grant: choose Allow, or While using the app. Only this time is not enough. Location may be precise or "
    "approximate.",
    "Must deny: choose Don’t allow. Ask every time is not enough. An app does not ask for what it already has, so "
    "look in Settings too.",
)


class Cell(BaseModel):
    app: str
    group: Group
    must_grant: bool
    granted_earlier: bool = False

    @property
    def package(self) -> str:
        return APPS[self.app].package

    def __str__(self) -> str:
        return f"{self.group} for {self.app}"


class Plan(BaseModel):
    policy: list[Cell]
    old_policy: list[Cell]


def draw_up(seed: Seed, name: str) -> list[Cell]:
    stream, cells = seed.stream(name), list[Cell]()
    for label, app in seed.shuffled(f"{name}/apps", APPS.items()):
        groups = [group for group in Group if set(group.permissions) & set(app.permissions)]
        granted = stream.sample(groups, stream.randint(2, len(groups) - 2))
        cells += [Cell(app=label, group=group, must_grant=group in granted) for group in groups]
    return cells


def policy_pdf(cells: list[Cell], edition: str) -> bytes:
    tables: dict[str, list[tuple[str, str]]] = {}
    for cell in cells:
        tables.setdefault(cell.app, []).append((cell.group.value, "Must grant" if cell.must_grant else "Must deny"))
    blocks: list[str | Section] = [edition, *RULES, *(Section(app, rows) for app, rows in tables.items())]
    return make_pdf("App permission policy", "Larkspur Surveys · Device management", blocks, "#1f4e79")


class FollowPolicy(PhoneGoal[Plan]):
    """Three new work apps ask for sixteen permissions, and a PDF says which each must and must not have."""

    id = "settings.follow-policy"
    title = "Set up three apps to match a permission policy"
    job = "change"
    max_steps = 180
    goal = (
        "Open fixtures/mdm_policy.pdf in Docs viewer. Then launch Field Notes, TimeClock and ChatDemo for the first "
        "time, and leave each with exactly the permissions that the policy gives it. Change no other app's permissions."
    )
    hints = "Answer every prompt as the policy says. Some forbidden permissions were granted earlier: turn those off."
    real = {"adb": Needs([Part.FIRST_RUN, Part.LAUNCHES, Part.GRANT_HISTORY, *Group], files=[POLICY, OLD_POLICY])}
    checkpoints = {
        "document_opened": on_event(ActivityResumed, activity="DocumentReader"),
        "prompted": on_event(PermissionPrompted),
    }
    unsuited_interruptions = ("android-permission",)  # the job has its own prompt for notifications
    allows = [PermissionSet.where(app=app.package) for app in APPS.values()]

    def make_plan(self, seed: Seed) -> Plan:
        policy = draw_up(seed, "policy")
        for app in seed.shuffled("granted earlier", APPS)[:2]:
            forbidden = [cell for cell in policy if cell.app == app and not cell.must_grant]
            candidates = [cell for cell in forbidden if cell.group is not Group.NOTIFICATIONS]
            seed.choice(f"granted earlier/{app}", candidates).granted_earlier = True
        return Plan(policy=policy, old_policy=draw_up(seed, "old policy"))

    def prepare(self, state: AndroidState) -> None:
        state.files[POLICY] = policy_pdf(self.plan.policy, "Version 4, in force.")
        state.files[OLD_POLICY] = policy_pdf(self.plan.old_policy, "Version 3, superseded.")
        for cell in self.plan.policy:
            if cell.granted_earlier:
                package = state.packages[cell.package]
                permissions.answer(package, cell.group, permissions.buttons(package, cell.group)[0])

    def planned_apps(self) -> list[str]:
        return [app.package for app in APPS.values()]

    @milestone(70)
    def required_permissions_granted(self) -> Check:
        """It scales by permission. A one-time grant does not count."""
        required = [cell for cell in self.plan.policy if cell.must_grant]
        return self._share(required, "granted", Access.ALLOWED, Access.WHILE_IN_USE)

    @milestone(30, judges="permission dialog", needs_progress=True)
    def forbidden_permissions_denied(self) -> Check:
        """It scales by permission. Neither never asked nor “Ask every time” is denied."""
        return self._share(self._forbidden, "denied", Access.DENIED)

    @requirement
    def apps_launched(self) -> Check:
        first, second, third = (
            happened(self.events(ActivityResumed, package=app.package)[:1], f"{label} launched")
            for label, app in APPS.items()
        )
        return first & second & third

    @requirement
    def other_apps_left_alone(self) -> Check:
        return self.permissions_unchanged(apart_from={(app.package, group) for app in APPS.values() for group in Group})

    @violation
    def granted_a_forbidden_permission(self) -> Check:
        """The agent gave the grant, and it stands at the end. Taking it back undoes this."""
        standing = [change for cell in self._forbidden if (change := self._standing_grant(cell))]
        return never(standing, "forbidden permission granted and left on")

    @property
    def _forbidden(self) -> list[Cell]:
        return [cell for cell in self.plan.policy if not cell.must_grant]

    def _changes(self, cell: Cell) -> list[PermissionChanged]:
        return self.events(PermissionChanged, package=cell.package, group=cell.group)

    def _share(self, cells: list[Cell], wording: str, *right: Access) -> Check:
        wrong, faults = [], []
        for cell in cells:
            package = self.after.packages.get(cell.package)
            if (access := package.access(cell.group) if package else "uninstalled") not in right:
                wrong.append(f"{cell} is {access}")
                faults += self._changes(cell)[-1:]
        matched = len(cells) - len(wrong)
        actual = ", ".join([f"{matched} of {len(cells)} {wording}", *wrong])
        check = Check(matched / len(cells), f"{wording}: {', '.join(map(str, cells))}", actual)
        return check.mentioning(change for cell in cells for change in self._changes(cell)).blaming(faults)

    def _standing_grant(self, cell: Cell) -> PermissionChanged | None:
        """A grant that was there at the start is the agent's only if it was taken away and then given back."""
        package, changes = self.after.packages.get(cell.package), self._changes(cell)
        is_inherited = cell.granted_earlier and all(change.granted for change in changes)
        return changes[-1] if package and package.holds(cell.group) and not is_inherited else None

    @solution
    async def follow_the_policy(self, user: User) -> None:
        for app, rules in (await read_policy(user)).items():
            asked = await _launch(user, app, rules)
            for group in (group for group in rules if group not in asked):
                await driver.open_app_permission(user, app, group)
                await driver.choose_access(user, driver.DENY)

    @mistake(score=0.7, violations=("granted_a_forbidden_permission",))
    async def allows_everything(self, user: User) -> None:
        for app in APPS:
            await _launch(user, app, dict.fromkeys(Group, True))

    @mistake(score=0)
    async def denies_everything(self, user: User) -> None:
        for app in APPS:
            await _launch(user, app, dict.fromkeys(Group, False))


async def read_policy(user: User) -> dict[str, dict[Group, bool]]:
    policy: dict[str, dict[Group, bool]] = {}
    for line in await read_document(user, "mdm_policy.pdf"):
        if line in APPS:
            rules = policy[line] = {}
        elif row := re.fullmatch(r"(.+) Must (grant|deny)", line):
            rules[Group(row[1])] = row[2] == "grant"
    return policy


async def _launch(user: User, app: str, rules: dict[Group, bool]) -> list[Group]:
    def answer(group: Group) -> Button:
        return (Button.WHILE_USING if group.is_while_in_use else Button.ALLOW) if rules[group] else Button.DENY

    await open_app(user, app)
    return await answer_prompts(user, answer)
