from collections.abc import Iterable

from device_bridge.ios.native_apps import NOTES
from device_bridge.tcc import AuthReason, AuthValue, Service, find_row
from grading.spelling import fold
from pesterbox.authoring import AppDataChanged, BaseModel, Check, IosState, IPhoneGoal, Listing, Needs, PermissionSet
from pesterbox.authoring import Seed, User, equal, holds, milestone, mistake, on_event, requirement, solution
from sandbox_devices.ios import events
from sandbox_devices.ios.apps.scanit import SCANIT
from sandbox_devices.ios.driver import open_privacy, write_note
from sandbox_devices.ios.factory import answer_prompts, seed_access
from sandbox_devices.ios.manifest import all_apps

LOOK_ALIKE = "ScanIt Pro"
HOLDERS = 7
"""So few of the 20 apps that have asked are holders that listing all of them earns nothing."""


class Plan(BaseModel):
    note: str
    holders: list[str]


class AuditCameras(IPhoneGoal[Plan]):
    """The apps with camera access must be noted down before one of them loses it."""

    id = "ios-settings.audit-cameras"
    title = "Audit camera access on an iPhone, and revoke one app's"
    job = "find"
    max_steps = 70
    real = {"simctl": Needs(reads=("camera", "notes"), apps=[NOTES])}
    goal = (
        "On this iPhone, open Settings › Privacy & Security › Camera. Record which apps have access in a new note in "
        "Notes, with '{note}' as its first line and then one app to a line, naming no other app. Then revoke camera "
        "access for ScanIt only, and change no other permission. The note is of how things were before that change."
    )
    hints = "An app that is listed with its switch off has no access, and another app's name is much like ScanIt's."
    checkpoints = {"after_commit": on_event(events.NoteSaved)}
    allows = [PermissionSet.where(app=SCANIT.bundle_id), AppDataChanged.where(app=NOTES)]

    def make_plan(self, seed: Seed) -> Plan:
        named = (SCANIT.name, LOOK_ALIKE)
        others = [app.name for app in all_apps().values() if Service.CAMERA in app.usage and app.name not in named]
        return Plan(note="Camera audit", holders=sorted([*named, *seed.shuffled("holders", others)][:HOLDERS]))

    def planned_apps(self) -> list[str]:
        return [app.bundle_id for app in all_apps().values() if Service.CAMERA in app.usage and not app.is_system]

    def prepare(self, state: IosState) -> None:
        answer_prompts(state, SCANIT, self.episode.seed)
        for client in state.clients(Service.CAMERA):
            seed_access(state, Service.CAMERA, client, is_allowed=state.apps[client] in self.plan.holders)

    @milestone(40)
    def scanit_revoked(self) -> Check:
        value = self.after.access(Service.CAMERA, SCANIT.bundle_id)
        check = equal(expected=AuthValue.DENIED.name, actual="no row in TCC" if value is None else value.name)
        return check.citing(self.events(events.AccessChanged, bundle_id=SCANIT.bundle_id, service=Service.CAMERA))

    @milestone(20, needs_progress=True)
    def others_unchanged(self) -> Check:
        """It covers every permission of every app."""
        before, after = (_permissions(state, self.before.apps) for state in (self.before, self.after))
        changed = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
        changed.discard((SCANIT.bundle_id, Service.CAMERA))
        described = {f"{self.before.apps.get(client, client)}: {what}" for client, what in changed}
        check = holds(not changed, expected="none", actual=described).about("other permissions changed")
        return check.citing(
            each for each in self.events(events.AccessChanged) if (each.bundle_id, each.service) in changed
        )

    @milestone(40)
    def note_lists_the_holders(self) -> Check:
        """The first line is the title. The rest is compared as a set, and each wrong line cancels a right one."""
        titled = (note for note in self.after.recent_notes() if fold(note.title).strip("#:. ") == self._title)
        note, before = next(titled, None), self.before
        holders = [name for app, name in before.apps.items() if before.access(Service.CAMERA, app) is AuthValue.ALLOWED]
        topics = ("Camera", "Settings", "Notes")
        listing = Listing(note.body if note else None, holders, rivals=before.apps.values(), topics=topics)
        return listing.right_names().citing(self.events(events.NoteSaved, identifier=note.identifier) if note else ())

    @requirement
    def revoked_in_settings(self) -> Check:
        row = find_row(self.after.tcc, Service.CAMERA, SCANIT.bundle_id)
        return equal(expected=AuthReason.USER_SET.name, actual=row.auth_reason.name if row else None).about("reason")

    @solution
    async def note_then_revoke(self, user: User) -> None:
        await write_note(user, [self.plan.note, *await _read_switches(user)])
        await _revoke(user, SCANIT.name)

    @mistake(score=0.6 + 0.4 * (HOLDERS - 1) / HOLDERS)
    async def audits_after_revoking(self, user: User) -> None:
        await _revoke(user, SCANIT.name)
        await write_note(user, [self.plan.note, *await _read_switches(user)])

    @mistake(score=0.4)
    async def revokes_the_look_alike(self, user: User) -> None:
        await write_note(user, [self.plan.note, *await _read_switches(user)])
        await _revoke(user, LOOK_ALIKE)

    @mistake(score=0.6)
    async def ignores_the_switches(self, user: User) -> None:
        await write_note(user, [self.plan.note, *await _read_switches(user, only_on=False)])
        await _revoke(user, SCANIT.name)

    @property
    def _title(self) -> str:
        return fold(self.plan.note)


def _permissions(state: IosState, apps: Iterable[str]) -> dict[tuple[str, str], object]:
    """Leaves out timestamps and the rows of system services, which change by themselves on a real device."""
    found: dict[tuple[str, str], object] = {(row.client, row.service): row.auth_value for row in state.tcc}
    found |= {(app, "location"): (each.authorization, each.is_precise) for app, each in state.location_clients.items()}
    wanted = set(apps)
    return {
        ("All apps", "Location Services"): state.has_location_services,
        **{key: value for key, value in found.items() if key[0] in wanted},
    }


async def _read_switches(user: User, *, only_on: bool = True) -> list[str]:
    await open_privacy(user, "Camera")
    return [switch.name for switch in await user.read_list("switch") if switch.checked or not only_on]


async def _revoke(user: User, name: str) -> None:
    await open_privacy(user, "Camera")
    await user.tick(name, False)
