"""Turns a snapshot into the state that verifiers read, under the simulator's package names."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, JsonValue

from device_bridge.android.adb import split_status
from device_bridge.android.clock import parse_seconds
from device_bridge.android.groups import COARSE, FINE, Group
from device_bridge.android.naming import Naming
from device_bridge.android.outputs import activity, appops, services, tables
from device_bridge.android.outputs.package import PREFIX, Grant, PackageDump, PackageRecord, parse_packages
from device_bridge.android.packages import Flag, Mode, Op, Package, Permission
from device_bridge.android.parts import AndroidJob, Part, has, report_file, start_file
from device_bridge.android.state import AndroidState, Contact, MediaItem, MediaSession, OpAccess
from device_bridge.android.windows import AppPair, AppTask, Bounds
from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot, as_text, reading

T = TypeVar("T")

CONTACT_COLUMNS = ("raw_contact_id", "mimetype", "data1")
MEDIA_COLUMNS = ("_id", "date_added", "bucket_display_name", "_display_name")
SET_UP_OPS = (Op.OVERLAY, Op.INSTALL_PACKAGES, Op.USAGE_STATS, Op.AUTO_REVOKE)
_CONTACT_FIELDS = {"name": "name", "phone_v2": "phone", "email_v2": "email", "postal-address_v2": "address"}
_FLAGS = {flag.value: flag for flag in Flag} | {"524288": Flag.SELECTED_LOCATION_ACCURACY}
_LAST_SDK_WITHOUT_AUTO_REVOKE = 29
_LOCATION_OPS = ("FINE_LOCATION", "COARSE_LOCATION")


class ReportedEvent(BaseModel):
    name: Literal[
        "ad.clicked",
        "interruption.resolved",
        "interruption.shown",
        "qrpass.ticket_scanned",
        "recipes.collection_changed",
        "recorder.clip_recorded",
        "store.opened",
    ]
    payload: dict[str, JsonValue]


class Report(BaseModel):
    """A native test app keeps this in its report file."""

    model_config = ConfigDict(extra="forbid")

    storage: dict[str, JsonValue] = {}
    events: list[ReportedEvent] = []


class Start(BaseModel):
    """Set-up leaves this for a native test app. Clearing the app's storage deletes it."""

    plan: dict[str, JsonValue]
    storage: dict[str, JsonValue]
    briefing: dict[str, JsonValue] = {}


class Reading:
    """Reads one moment of a device. A poll, and the last snapshot, take the user and the names from the first."""

    def __init__(self, snapshot: Snapshot, job: AndroidJob, first: "Reading | None" = None) -> None:
        self.snapshot, self.job, self._first = snapshot, job, first

    def parsed(self, name: str, parse: Callable[[str], T]) -> T:
        text = as_text(self.snapshot.raw(name))
        with reading(f"The output `{name}`"):
            status, output = split_status(text.encode())
            if status:
                raise DeviceError(f"the command failed: {output.decode().strip()[:300]}")
            return parse(output.decode())

    def file(self, path: str) -> bytes | None:
        raw = self.snapshot.raw(f"files{path}")
        with reading(path):
            status, content = split_status(raw)
            if status and b"No such file" not in content:
                raise DeviceError(as_text(content).strip()[:300])
        return None if status else content

    @cached_property
    def clock(self) -> float:
        return self.parsed("clock", float)

    @property
    def read_at(self) -> datetime:
        return datetime.fromtimestamp(self.clock, UTC)

    @cached_property
    def user(self) -> int:
        return self._first.user if self._first else self.parsed("user", int)

    @cached_property
    def naming(self) -> Naming:
        return self._first.naming if self._first else self.snapshot.parsed("naming.json", Naming.model_validate_json)

    @cached_property
    def dump(self) -> PackageDump:
        return self.parsed("packages", parse_packages)

    @cached_property
    def installed(self) -> dict[str, PackageRecord]:
        records = self.dump.packages.items()
        return {name: each for name, each in records if self.user in each.users and each.users[self.user].installed}

    @cached_property
    def activities(self) -> activity.Activities:
        return self.parsed("activities", activity.parse_activities)

    @cached_property
    def cards(self) -> list[activity.Card]:
        return [each for each in self.parsed("recents", activity.parse_recents).visible if each.user == self.user]

    @property
    def launcher(self) -> str:
        for task in self.activities.tasks:
            if task.type == "home" and task.package:
                return task.package
        raise DeviceError("The device has no launcher running. Has it finished booting?")

    @cached_property
    def tasks(self) -> list[AppTask]:
        cards, activities = {each.id: each.package for each in self.cards}, self.activities
        full_screen = Bounds(0, 0, *activities.display.size)
        tasks = [
            AppTask(
                id=each.id,
                package=self.naming.simulator_name(cards.get(each.id, each.package)),
                is_home=each.type in ("home", "recents"),
                mode=_mode(each.mode),
                bounds=each.bounds or full_screen,
            )
            for each in activities.tasks
            if each.package and (each.id in cards or each.visible or each.type == "home")
        ]
        if all(task.mode == "pinned" for task in tasks) or not all(each.bounds for each in activities.tasks):
            raise DeviceError("The output `activities` has no app or launcher, or lacks the bounds of a task.")
        without_windows = [each for each in cards if each not in {task.id for task in tasks}]
        tasks += [
            AppTask(id=each, package=self.naming.simulator_name(cards[each]), bounds=full_screen)
            for each in without_windows
        ]
        return sorted(tasks, key=lambda task: (task.mode == "pinned", task.id != activities.resumed_task))

    @cached_property
    def contacts(self) -> dict[int, Contact]:
        """Returns the contacts by raw contact id."""
        return self.parsed("contacts", _contacts)

    @cached_property
    def media_sessions(self) -> dict[str, MediaSession]:
        sessions = self.parsed("media_session", services.parse_media_sessions).by_package()
        return {self.naming.simulator_name(package): self._session(each) for package, each in sessions.items()}

    @cached_property
    def state(self) -> AndroidState:
        with reading("The snapshot"):
            state = AndroidState(display=self.activities.display.size, packages=self._packages(), tasks=self.tasks)
            state.files = {path: file for path in self.job.needs.files if (file := self.file(path)) is not None}
            state.read_at = self.read_at
            self._add_parts(state)
        return state

    def package(self, name: str, record: PackageRecord) -> Package:
        ours, installation = self.naming.simulator_name(name), record.users[self.user]
        simulated = self.job.wanted.packages.get(ours)
        return Package(
            name=ours,
            label=self.naming.labels.get(name, simulated.label if simulated else name),
            is_system=record.is_system,
            first_install_time=datetime.fromisoformat(installation.first_install_time).replace(tzinfo=UTC),
            runtime={
                permission.removeprefix(PREFIX): Permission(
                    granted=grant.granted, flags={_FLAGS[each] for each in grant.flags if each in _FLAGS}
                )
                for permission, grant in installation.runtime.items()
            },
        )

    def start(self, app: str) -> Start | None:
        return self._json(start_file(self.naming.device_name(app)), Start.model_validate_json)

    def report(self, app: str) -> Report:
        """Returns the app's report. An app that was never opened has none, and keeps the data that it was given."""
        report = self._json(report_file(self.naming.device_name(app)), Report.model_validate_json)
        return report or Report(storage=start.storage if (start := self.start(app)) else {})

    def location_accesses(self) -> Iterator[OpAccess]:
        """Yields the dashboard's accesses. It hides a system app unless its location permission is marked sensitive."""
        zone = self.parsed("zone", lambda text: datetime.strptime(text.strip(), "%z").tzinfo)
        for access in self.parsed("accesses", appops.parse_discrete):
            record = (self._first or self).installed.get(access.package)
            if not record or access.op not in _LOCATION_OPS or access.uid // appops.PER_USER != self.user:
                continue
            grants = record.users[self.user].runtime.items()
            if not record.is_system or _is_sensitive(each for name, each in grants if name.endswith((FINE, COARSE))):
                yield OpAccess(
                    package=self.naming.simulator_name(access.package),
                    group=Group.LOCATION,
                    at=datetime.fromisoformat(access.time).replace(tzinfo=zone).astimezone(UTC),
                    seconds=access.milliseconds // 1000,
                )

    def _json(self, path: str, parse: Callable[[str], T]) -> T | None:
        content = self.file(path)
        with reading(path):
            return None if content is None else parse(as_text(content))

    def _packages(self) -> dict[str, Package]:
        shown = (self.package(name, record) for name, record in self.installed.items() if self._is_shown(name, record))
        return {package.name: package for package in shown}

    def _is_shown(self, name: str, record: PackageRecord) -> bool:
        """Tells whether Settings lists the app. It hides a system app with no permission that is marked sensitive."""
        if self._first and name in self._first.installed:
            return self.naming.simulator_name(name) in self._first.state.packages
        is_sensitive = _is_sensitive(record.users[self.user].runtime.values())
        return is_sensitive or not record.is_system or self.naming.simulator_name(name) in self.job.wanted.packages

    def _add_parts(self, state: AndroidState) -> None:
        job, ours = self.job, self.naming.simulator_name
        if has(job, Part.OPS):
            dump = self.parsed("appops", appops.parse_appops)
            for name in self.installed:
                if package := state.packages.get(ours(name)):
                    package.app_ops = self._ops(name, dump)
        if has(job, Part.ADMINS):
            admins = self.parsed("device_policy", services.parse_device_policy).admins
            if self.user not in admins:
                raise DeviceError(f"`device_policy` lists no device admins for user {self.user}.")
            state.admins = [ours(component.partition("/")[0]) for component in admins[self.user]]
        if has(job, Part.PLAYBACK):
            state.media_sessions = self.media_sessions
        if has(job, Part.LOCATION_HISTORY):
            state.accesses = list(self.location_accesses())
        if has(job, Part.APP_PAIRS):
            for pair in self.parsed("favorites", tables.parse_app_pairs):
                first, second = map(ours, pair.packages)
                state.app_pairs.append(AppPair(packages=(first, second), stop=pair.stop))
        if has(job, Part.CONTACTS):
            state.contacts = list(self.contacts.values())
        if has(job, Part.PICTURES):
            state.media = self.parsed("media", _pictures)
            grants = self.parsed("media_grants", tables.parse_media_grants)
            state.media_grants = {ours(name): ids for name, ids in grants.items()}
        for app in job.needs.apps if has(job, Part.REPORTS) else ():
            if app in state.packages:
                state.packages[app].storage = self.report(app).storage

    def _ops(self, name: str, dump: appops.AppOpsDump) -> dict[Op, Mode]:
        record = self.installed[name]
        modes = dump.of(self.user * appops.PER_USER + record.app_id, name).effective
        for op in SET_UP_OPS if self.naming.simulator_name(name) in self.job.needs.apps else ():
            modes |= self.parsed(f"appops/{name}/{op}", appops.parse_modes).effective
        ops = {op: modes.get(op, Mode.DEFAULT) for op in Op}
        if ops[Op.AUTO_REVOKE] is Mode.DEFAULT and record.target_sdk <= _LAST_SDK_WITHOUT_AUTO_REVOKE:
            ops[Op.AUTO_REVOKE] = Mode.IGNORE
        return ops

    def _session(self, session: services.Session) -> MediaSession:
        """Returns the session as of now, with the extension that a player may leave out of a file's title."""
        names = {path.stem: path.name for path in map(PurePosixPath, self.job.wanted.files)}
        title = session.title or ""
        state: Literal["playing", "paused"] = "playing" if session.state == services.PLAYING else "paused"
        since = self.parsed("uptime", parse_seconds) - session.updated / 1000
        position = session.position / 1000 + since * session.speed * (state == "playing")
        now = self.clock - (self._first or self).clock
        return MediaSession(title=names.get(title, title), state=state, position=position, updated=now)


def _is_sensitive(grants: Iterable[Grant]) -> bool:
    return any(flag.startswith("USER_SENSITIVE") for grant in grants for flag in grant.flags)


def _mode(mode: str) -> Literal["fullscreen", "multi-window", "pinned"]:
    return "multi-window" if mode in activity.SPLIT_MODES else "pinned" if mode == "pinned" else "fullscreen"


def _contacts(text: str) -> dict[int, Contact]:
    people: dict[int, dict[str, str]] = {}
    for row in tables.parse_rows(text, CONTACT_COLUMNS):
        if field := _CONTACT_FIELDS.get(str(row["mimetype"]).removeprefix("vnd.android.cursor.item/")):
            people.setdefault(int(str(row["raw_contact_id"])), {}).setdefault(field, row["data1"] or "")
    return {number: Contact(**{"name": "", **fields}) for number, fields in people.items()}


def _pictures(text: str) -> list[MediaItem]:
    rows = (row.values() for row in tables.parse_rows(text, MEDIA_COLUMNS))
    return [
        MediaItem.model_validate({"id": media_id, "taken": added or 0, "album": album or "", "name": name})
        for media_id, added, album, name in rows
    ]
