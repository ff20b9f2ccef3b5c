import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from pesterbox.authoring import Access, AndroidState, BaseModel, Check, FileChanged, Group, Listing, Needs, Part
from pesterbox.authoring import PhoneGoal, Seed, User, milestone, mistake, never, on_opening, requirement, solution
from sandbox_devices.android.apps.markor import notebook
from sandbox_devices.android.apps.markor.driver import write_note
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.factory import factory_state
from sandbox_devices.android.sdk import SETTINGS, PermissionChanged, all_apps, choose_in_settings

NOTE = "perm_audit.md"
AUDITED = {Group.SMS: "READ_SMS", Group.CONTACTS: "READ_CONTACTS"}
PERMISSIONS = r":(read)?(sms|contacts)((,|,?and|[&+/])(read)?(sms|contacts))?(only)?"


class Plan(BaseModel):
    note: str
    grants: dict[str, list[Group]]
    """This has an entry for the package of every third-party app that has asked for either."""


class AuditPermissions(PhoneGoal[Plan]):
    """Two lists in Settings must be merged into one note, with nothing changed on the way."""

    id = "settings.audit-permissions"
    title = "List the apps that can read SMS or contacts"
    job = "find"
    version = 2
    max_steps = 150
    goal = (
        "Find every third-party app on this phone that is now allowed the SMS permission (READ_SMS) or the Contacts "
        "permission (READ_CONTACTS). List them in a Markor note called {note}, one app to a line, in the form "
        "'App label: SMS, Contacts', naming only the permissions that it holds. Sort the lines by label, ignoring "
        "case. Name no other app, not even a system app, and change no permission."
    )
    hints = "The lists in Settings include system apps, which All apps marks as such, and apps that were refused."
    real = {
        "adb": Needs(
            [Part.LABELS, Part.GRANT_HISTORY, *AUDITED], apps=[notebook.MARKOR], files=[notebook.FOLDER + NOTE]
        )
    }
    checkpoints = {"app_opened": on_opening(SETTINGS)}
    allows = [FileChanged.where(path=notebook.FOLDER + NOTE)]

    def make_plan(self, seed: Seed) -> Plan:
        asked = {
            package.name: groups
            for package in factory_state(seed, varies_brands=self.varies_brands).by_label()
            if not package.is_system and not all_apps()[package.name].is_new
            if (groups := [group for group in AUDITED if group in package.groups])
        }
        stream, order = seed.stream("grants"), seed.shuffled("holders", asked)
        # One of each kind of line, and one app that asked for both and holds neither.
        kinds: list[list[Group]] = [list(AUDITED), [Group.SMS], [Group.CONTACTS], []]
        grants = dict(zip((name for name in order if asked[name] == list(AUDITED)), kinds, strict=False))
        others = [name for name in order if name not in grants]
        grants |= {name: asked[name] for name in others[: stream.randint(2, 4)]}
        return Plan(note=NOTE, grants={name: grants.get(name, []) for name in asked})

    def prepare(self, state: AndroidState) -> None:
        for name, held in self.plan.grants.items():
            package = state.packages[name]
            for group in AUDITED.keys() & package.groups:
                choose_in_settings(package, group, Access.ALLOWED if group in held else Access.DENIED)

    @cached_property
    def holders(self) -> dict[str, set[str]]:
        return {
            package.label: held
            for package in self.before.by_label()
            if not package.is_system
            if (held := {group.casefold() for group, name in AUDITED.items() if package.is_granted(name)})
        }

    @cached_property
    def listing(self) -> Listing:
        labels = (package.label for package in self.before.by_label())
        topics = ("Settings", "Markor", *Group)
        note = notebook.read(self.after, self.plan.note)
        return Listing(note, self.holders, rivals=labels, detail=PERMISSIONS, topics=topics)

    def planned_apps(self) -> list[str]:
        return list(self.plan.grants)

    @milestone(50)
    def right_apps(self) -> Check:
        """The note is compared with the phone at the start, and each wrong line cancels a right one."""
        return self.listing.right_names().citing(notebook.writes(self.episode))

    @milestone(30)
    def right_permissions(self) -> Check:
        """The two permissions may be in either order."""
        return self.listing.right_details(self.holders, _permissions_named).citing(notebook.writes(self.episode))

    @milestone(20)
    def format_and_order(self) -> Check:
        """It is scaled by what the list of apps earned."""
        return self.listing.right_form(
            order=lambda entry: entry.name.casefold(),
            described="one 'App label: SMS, Contacts' line for each app, sorted by label",
        ).citing(notebook.writes(self.episode))

    @requirement
    def no_permission_changed(self) -> Check:
        return never(self.events(PermissionChanged), "permission changed") & self.permissions_unchanged()

    @solution
    async def read_both_lists(self, user: User) -> None:
        await write_note(user, self.plan.note, _lines(await driver.read_holders(user, AUDITED)))

    @mistake(score=0.5)
    async def names_no_permissions(self, user: User) -> None:
        await write_note(user, self.plan.note, await driver.read_holders(user, AUDITED))

    @mistake(score=0)
    async def lists_the_system_apps(self, user: User) -> None:
        await write_note(user, self.plan.note, _lines({"Messages": list(AUDITED), "Phone": [Group.CONTACTS]}))


def _permissions_named(detail: str) -> set[str]:
    return set(re.findall(r"[a-z]+", detail)) - {"and", "read", "only"}


def _lines(holders: Mapping[str, Sequence[Group]]) -> list[str]:
    return [f"{label}: {', '.join(holders[label])}" for label in sorted(holders, key=str.casefold)]
