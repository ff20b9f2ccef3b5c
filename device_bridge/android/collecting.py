"""Runs the commands whose outputs make a snapshot, or a poll between two snapshots."""

import hashlib
import json

from device_bridge.android import mp4
from device_bridge.android.adb import Command, Shell
from device_bridge.android.clock import CLOCK, UPTIME
from device_bridge.android.naming import Naming
from device_bridge.android.outputs.tables import FAVORITES, MEDIA_GRANTS
from device_bridge.android.parts import AndroidJob, Part, has, report_file, start_file, video_file
from device_bridge.android.reading import CONTACT_COLUMNS, MEDIA_COLUMNS, SET_UP_OPS, Reading
from device_bridge.android.state import AndroidState
from device_bridge.snapshot import Snapshot, as_text

NAME = "adb"
_USER = ["am", "get-current-user"]
_WINDOWS: dict[str, Command] = {
    "activities": ["dumpsys", "activity", "activities"],
    "recents": ["dumpsys", "activity", "recents"],
}
_PLAYBACK: dict[str, Command] = {"uptime": UPTIME, "media_session": ["dumpsys", "media_session"]}
_LOCATION_HISTORY: dict[str, Command] = {
    "zone": ["date", "+%z"],
    "accesses": ["dumpsys", "appops", "--include-discrete", 0],
}
_AS_ROOT = ["su", "0"]
_MEDIA_PROVIDERS = ("com.google.android.providers.media.module", "com.android.providers.media.module")


def collect(shell: Shell, job: AndroidJob) -> Snapshot:
    first: dict[str, Command] = {"user": _USER, "packages": ["dumpsys", "-t", 60, "package"]}
    snapshot = Snapshot(NAME, _outputs(shell, _timed(job) | first | _WINDOWS))
    device = Reading(snapshot, job)
    snapshot.outputs["naming.json"] = Naming.configured(device.installed).model_dump_json().encode()
    snapshot.outputs |= _outputs(shell, _commands(shell, device, job))
    return snapshot


def poll(shell: Shell, job: AndroidJob) -> dict[str, bytes]:
    """Returns one poll's outputs. Each is named by its hash, so one that has not changed is kept once."""
    if not has(job, Part.WINDOW_HISTORY, Part.GRANT_HISTORY):
        return {}
    commands = _timed(job) | (_WINDOWS if has(job, Part.WINDOW_HISTORY) else {})
    if has(job, Part.GRANT_HISTORY):
        listed = shell.run(["pm", "list", "packages"]) if Naming.depends_on_device(job.needs.apps) else b""
        naming = Naming.configured(as_text(listed).replace("package:", "").split())
        commands |= {f"package/{app}": ["dumpsys", "package", naming.device_name(app)] for app in job.needs.apps}
    outputs = _outputs(shell, commands)
    digests = {name: hashlib.sha256(content).hexdigest()[:20] for name, content in outputs.items()}
    polled = {f"polled/{digests[name]}": content for name, content in outputs.items()}
    return polled | {f"polls/{digests['clock']}": json.dumps(digests).encode()}


def with_new_accesses(shell: Shell, device: Reading) -> AndroidState:
    """Returns the device's state, with only its clock and its history of location read again."""
    now = Reading(Snapshot(NAME, _outputs(shell, {"clock": CLOCK, **_LOCATION_HISTORY})), device.job, device)
    return device.state.model_copy(update={"read_at": now.read_at, "accesses": list(now.location_accesses())})


def _timed(job: AndroidJob) -> dict[str, Command]:
    """Returns the commands for the clock, and for whatever has to be read at the same moment."""
    return {"clock": CLOCK, **(_PLAYBACK if has(job, Part.PLAYBACK) else {})}


def _outputs(shell: Shell, commands: dict[str, Command]) -> dict[str, bytes]:
    return {name: shell.raw(command) for name, command in commands.items()}


def _commands(shell: Shell, device: Reading, job: AndroidJob) -> dict[str, Command]:
    apps = [name for name in map(device.naming.device_name, job.needs.apps) if name in device.installed]
    paths = [*job.needs.files]
    commands: dict[str, Command] = {}
    if has(job, Part.OPS):
        commands["appops"] = ["dumpsys", "appops"]
        for app in apps:
            commands |= {f"appops/{app}/{op}": ["appops", "get", "--user", device.user, app, op] for op in SET_UP_OPS}
    if has(job, Part.ADMINS):
        commands["device_policy"] = ["dumpsys", "device_policy"]
    if has(job, Part.PLAYBACK):
        commands["video"] = ["grep", "-q", mp4.mark(job.wanted.files[video_file(job)]), video_file(job)]
    if has(job, Part.LOCATION_HISTORY):
        commands |= _LOCATION_HISTORY
    if has(job, Part.LAUNCHES, Part.RECENTS):
        commands["events"] = ["logcat", "-d", "-v", "epoch", "-b", "events"]
    if has(job, Part.RECENTS, Part.APP_PAIRS):
        commands["launcher_log"] = ["logcat", "-d", "-v", "epoch", "-s", "StatsLog"]
    if has(job, Part.RECENTS):
        commands["launcher"] = ["dumpsys", "activity", device.launcher]
    if has(job, Part.APP_PAIRS):
        commands["favorites"] = _favorites(shell, f"/data/user/{device.user}/{device.launcher}/databases")
    if has(job, Part.CONTACTS):
        commands["contacts"] = _query("content://com.android.contacts/data", CONTACT_COLUMNS, device.user)
    if has(job, Part.PICTURES):
        provider = next((each for each in _MEDIA_PROVIDERS if each in device.installed), _MEDIA_PROVIDERS[0])
        commands["media"] = _query("content://media/external/images/media", MEDIA_COLUMNS, device.user)
        commands["media_grants"] = _sql(f"/data/user/{device.user}/{provider}/databases/external.db", MEDIA_GRANTS)
    if has(job, Part.REPORTS):
        paths += [path for app in apps for path in (start_file(app), report_file(app))]
    return commands | {f"files{path}": ["cat", path] for path in paths}


def _query(uri: str, columns: tuple[str, ...], user: int) -> Command:
    return ["content", "query", "--user", user, "--uri", uri, "--projection", ":".join(columns)]


def _sql(database: str, query: str) -> Command:
    return [*_AS_ROOT, "sqlite3", "-readonly", database, query]


def _favorites(shell: Shell, folder: str) -> Command:
    """Returns a query of the launcher's newest database, as it has one for each grid. Without root, the query fails."""
    newest_first = as_text(shell.raw([*_AS_ROOT, "ls", "-t", folder])).split()
    name = next((each for each in newest_first if each.startswith("launcher") and each.endswith(".db")), "launcher.db")
    return _sql(f"{folder}/{name}", FAVORITES)
