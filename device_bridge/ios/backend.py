"""Reads the iOS Simulator. A task reads some of `camera`, `photos`, `location`, `notes` and `windows`."""

import json
from collections.abc import Mapping
from pathlib import Path

from device_bridge.backend import Backend, Change, Job, RealDevice
from device_bridge.databases import Database, read_database
from device_bridge.errors import DeviceError
from device_bridge.ios import locationd, native_apps, seeding, simctl, stores, wda
from device_bridge.ios.location import LocationClient
from device_bridge.ios.native_apps import ACCESS_REPORT, NOTES, NOTES_REPORT, SCANIT
from device_bridge.ios.simctl import Simulator
from device_bridge.ios.state import IosState, Note
from device_bridge.local import from_json, retry
from device_bridge.snapshot import Snapshot, as_text, reading
from device_bridge.tcc_database import TCC_DB, read_tcc

APPS, INSTALLED_AS = "apps.json", "installed-as.json"
CLIENTS, LOCATION_PREFERENCES = "clients.plist", "com.apple.locationd.plist"
NOTE_STORE, PHOTO_STORE = "NoteStore.sqlite", "Photos.sqlite"
TCC_PATH, CLIENTS_PATH = f"Library/TCC/{TCC_DB}", f"Library/Caches/locationd/{CLIENTS}"

_PERMISSIONS = frozenset({"camera", "photos", "location"})
_FIRST_WITH_LIMITED_ACCESS, _FIRST_WITHOUT_SPLIT_VIEW = (14,), (26,)


class IosSimulator(Backend[IosState]):
    name = "simctl"
    parsers = {
        "simctl_list": lambda content: simctl.read_simulators(as_text(content)),
        "locationd_clients": locationd.read_clients,
        "note_body": stores.note_text,
        "wda_source": lambda content: wda.read_cards(as_text(content)),
        "scanit_access": lambda content: native_apps.read_access(as_text(content)),
        "notes_report": lambda content: native_apps.read_notes(as_text(content)),
    }
    database_parsers = {"note_store": stores.read_notes, "photo_store": stores.read_assets}

    def devices(self) -> list[RealDevice]:
        return [RealDevice(udid, str(each), problem=each.problem) for udid, each in simctl.simulators().items()]

    def lacks(self, serial: str, job: Job[IosState]) -> list[str]:
        simulator, reads = self._simulator(serial), job.needs.reads
        with reading("simctl's list of apps"):
            lacking = _missing_apps(simctl.read_apps(as_text(simctl.list_apps(serial))), job, _installed_as(job))
        if simulator.is_ipad != (wants_ipad := "windows" in reads):
            lacking.append("an iPad" if wants_ipad else "an iPhone")
        if simulator.version < _FIRST_WITH_LIMITED_ACCESS:
            lacking.append("iOS 14 or later")
        if _PERMISSIONS.intersection(reads):
            paths = (TCC_PATH, CLIENTS_PATH, *[seeding.PHOTOS_PATH] * ("photos" in reads))
            absent = (each for each in paths if not (simulator.data_path / each).exists())
            lacking += [f"{each}, which a whole boot creates" for each in absent]
        if wants_ipad:
            if simulator.version >= _FIRST_WITHOUT_SPLIT_VIEW:
                lacking.append("an iPadOS before 26, which replaced Split View")
            try:
                wda.require_agent()
            except DeviceError as error:
                lacking.append(str(error).removesuffix("."))
        return lacking

    def changes(self, serial: str, job: Job[IosState]) -> list[Change]:
        return list(seeding.changes(self._simulator(serial), job, _installed_as(job)))

    def collect(self, serial: str, job: Job[IosState]) -> Snapshot:
        simulator, reads, installed_as = self._simulator(serial), job.needs.reads, _installed_as(job)
        outputs = {APPS: simctl.list_apps(serial), INSTALLED_AS: json.dumps(installed_as).encode()}
        snapshot = Snapshot(self.name, outputs)
        apps, _ = _apps(snapshot, job, is_first=False)
        if "windows" in reads:
            outputs |= wda.collect()
        if "notes" in reads and NOTES in apps:
            outputs |= _collect_notes(serial, installed_as[NOTES])
        if "photos" in reads and SCANIT in apps:
            outputs[ACCESS_REPORT] = native_apps.fresh_access_report(serial, installed_as[SCANIT])
        if "photos" in reads:
            outputs |= Database.copy(simulator.data_path / seeding.PHOTOS_PATH).outputs(PHOTO_STORE)
        if _PERMISSIONS.intersection(reads):
            outputs[LOCATION_PREFERENCES] = simctl.simctl(
                "spawn", serial, "defaults", "export", "com.apple.locationd", "-"
            )
            retry(lambda: self._add_permissions(snapshot, simulator.data_path, job))
        return snapshot

    def read(self, snapshot: Snapshot, job: Job[IosState], before: Snapshot | None = None) -> IosState:
        apps, own_names = _apps(snapshot, job, is_first=before is None)
        state, reads = IosState(display=job.wanted.display, apps=apps), job.needs.reads
        if _PERMISSIONS.intersection(reads):
            _read_permissions(state, snapshot, own_names)
        if "photos" in reads:
            _read_scanit(state, snapshot)
        if "notes" in reads and NOTES in apps:
            # Set-up can't clear Apple's Notes, where an earlier episode's answer may be.
            earlier = _notes(before) if before else []
            state.notes = [each for each in _notes(snapshot) if each not in earlier]
        if "windows" in reads:
            cards = snapshot.parsed(wda.SOURCE, wda.read_cards)
            shown = cards.on_screen(snapshot.parsed(wda.ACTIVE_APPS, wda.read_active_apps), required=own_names)
            state.display = cards.display
            state.windows = [w.model_copy(update={"bundle_id": own_names.get(w.bundle_id, w.bundle_id)}) for w in shown]
        return state

    def unready(self, before: IosState, job: Job[IosState]) -> list[str]:
        """Checks each grant too, since simctl has been known to ignore one."""
        reads, names = job.needs.reads, job.wanted.apps
        faults = [
            f"{names[each.bundle_id]} is on screen" for each in before.windows if each.bundle_id in job.needs.apps
        ]
        for app in seeding.seeded_apps(job):
            for word, service in seeding.SERVICES.items():
                if word in reads and before.access(service, app) != job.wanted.access(service, app):
                    faults.append(f"{names[app]} has the wrong {word} access")
            if "location" in reads and before.location_clients.get(app, LocationClient()).authorization:
                faults.append(f"{names[app]} already has a decision on location")
            if "location" in reads and not before.location_clients.get(app, LocationClient()).is_precise:
                faults.append(f"{names[app]} already has Precise Location off")
        if "location" in reads and not before.has_location_services:
            faults.append("Location Services is off")
        if "photos" in reads and {each.name for each in job.wanted.assets} - {each.name for each in before.assets}:
            faults.append("the library lacks some of the task's photos")
        if "windows" in reads and before.display[0] < before.display[1]:
            faults.append("the iPad is not in landscape")
        return faults

    def _simulator(self, serial: str) -> Simulator:
        self.find(serial)
        return simctl.simulators()[serial]

    def _add_permissions(self, snapshot: Snapshot, data: Path, job: Job[IosState]) -> None:
        """Raises while the daemons' files lag behind what ScanIt reported."""
        snapshot.outputs |= Database.copy(data / TCC_PATH).outputs(TCC_DB)
        snapshot.outputs[CLIENTS] = (data / CLIENTS_PATH).read_bytes()
        self.read(snapshot, job, snapshot)


def _installed_as(job: Job[IosState]) -> dict[str, str]:
    substitutes = native_apps.substitutes()
    return {app: substitutes.get(app, app) for app in job.needs.apps}


def _missing_apps(installed: Mapping[str, str], job: Job[IosState], installed_as: Mapping[str, str]) -> list[str]:
    """Lists the apps that are absent or have another name, since the instruction calls each by its name."""
    return [
        f"the app {name} ({bundle_id}" + (f" is named {installed[bundle_id]})" if bundle_id in installed else ")")
        for app in job.needs.apps
        if installed.get(bundle_id := installed_as.get(app, app)) != (name := job.wanted.apps[app])
    ]


def _apps(snapshot: Snapshot, job: Job[IosState], *, is_first: bool) -> tuple[dict[str, str], dict[str, str]]:
    """Returns each app's name, and the task's own bundle id for each installed app that it needs.

    An app that is missing from the last snapshot was deleted by the agent, which is for the grade to judge.
    """
    installed = snapshot.parsed(APPS, simctl.read_apps)
    installed_as = snapshot.parsed(INSTALLED_AS, lambda text: from_json(dict[str, str], text))
    if is_first and (missing := _missing_apps(installed, job, installed_as)):
        raise DeviceError(f"The simulator lacks {'; '.join(missing)}.")
    own_names = {bundle_id: app for app, bundle_id in installed_as.items()}
    return {own_names.get(each, each): name for each, name in installed.items()}, own_names


def _read_permissions(state: IosState, snapshot: Snapshot, own_names: Mapping[str, str]) -> None:
    rows = read_database(snapshot, TCC_DB, read_tcc)
    state.tcc = [row.model_copy(update={"client": own_names.get(row.client, row.client)}) for row in rows]
    clients, preferences = snapshot.raw(CLIENTS), snapshot.raw(LOCATION_PREFERENCES)
    with reading(CLIENTS):
        found = {own_names.get(app, app): each for app, each in locationd.read_clients(clients).items()}
    # locationd adds an undecided entry for an app that has merely started, which is no change of permission.
    state.location_clients = {app: each for app, each in found.items() if each != LocationClient()}
    with reading(LOCATION_PREFERENCES):
        state.has_location_services = locationd.read_master_switch(preferences)


def _read_scanit(state: IosState, snapshot: Snapshot) -> None:
    state.assets = read_database(snapshot, PHOTO_STORE, stores.read_assets)
    if SCANIT not in state.apps:
        return
    report = snapshot.parsed(ACCESS_REPORT, native_apps.read_access)
    if unknown := set(report.assets) - {each.local_identifier for each in state.assets}:
        raise DeviceError(f"ScanIt reports the photo {min(unknown)}, which {PHOTO_STORE} does not have.")
    state.photo_selections[SCANIT] = report.assets
    if state.has_location_services:
        report.confirm(state.location_clients.get(SCANIT, LocationClient()))


def _collect_notes(udid: str, bundle_id: str) -> dict[str, bytes]:
    if bundle_id == NOTES:
        return Database.copy(simctl.container(udid, NOTES, "group.com.apple.notes") / NOTE_STORE).outputs(NOTE_STORE)
    return {NOTES_REPORT: native_apps.report_path(udid, bundle_id, NOTES_REPORT).read_bytes()}


def _notes(snapshot: Snapshot) -> list[Note]:
    if NOTES_REPORT in snapshot.outputs:
        return snapshot.parsed(NOTES_REPORT, native_apps.read_notes)
    return read_database(snapshot, NOTE_STORE, stores.read_notes)


BACKEND = IosSimulator()
