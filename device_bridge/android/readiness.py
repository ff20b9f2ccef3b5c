"""Finds what a device lacks for a task, and how its state differs from the task's start."""

from collections.abc import Iterator

from device_bridge.android import location_history, mp4
from device_bridge.android.adb import Shell, split_status
from device_bridge.android.groups import Group
from device_bridge.android.naming import VARIABLE
from device_bridge.android.outputs.activity import parse_launcher_state
from device_bridge.android.packages import Flag, Package
from device_bridge.android.parts import BROWSER, AndroidJob, Part, groups, has, video_file
from device_bridge.android.reading import SET_UP_OPS, Reading
from device_bridge.android.state import AndroidState, Contact
from device_bridge.errors import DeviceError
from device_bridge.snapshot import as_text

REPORTING_VERSION = "-pesterbox"
"""A native test app's version name ends in this if the app keeps a report."""
_MIN_UNEVEN_SPLIT_WIDTH = 392


def lacks(shell: Shell, device: Reading) -> Iterator[str]:
    job, state, naming = device.job, device.state, device.naming
    if missing := [app for app in job.needs.apps if app not in state.packages]:
        names = ", ".join(f"{job.wanted.packages[app].label} ({naming.device_name(app)})" for app in missing)
        yield f"not installed: {names}"
    for app in job.needs.apps:
        if app not in missing:
            yield from _app_lacks(device, state.packages[app], job.wanted.packages[app])
    if has(job, Part.LABELS):
        unnamed = [each.name for each in state.by_label() if not each.is_system and each.label == each.name]
        yield from [f"{VARIABLE} has no label for {', '.join(unnamed)}"] if unnamed else []
    width, height = state.display
    if has(job, Part.WINDOWS) and (width > height) != (job.wanted.display[0] > job.wanted.display[1]):
        yield f"the display is not in {'portrait' if width > height else 'landscape'}"
    dp = width * 160 // device.activities.display.dpi
    if has(job, Part.UNEVEN_SPLIT) and dp < _MIN_UNEVEN_SPLIT_WIDTH:
        yield f"the display is {dp} dp wide, and a divider moves only from {_MIN_UNEVEN_SPLIT_WIDTH}"
    if has(job, Part.RECENTS):
        device.parsed("launcher", parse_launcher_state)
    if has(job, Part.PLAYBACK):
        yield from mp4.lacks()
    if has(job, Part.LOCATION_HISTORY):
        yield from location_history.obstacles(state, job)
    for app in job.needs.apps if has(job, Part.SECRETS) else ():
        if app not in missing and split_status(shell.raw(["run-as", naming.device_name(app), "true"]))[0]:
            yield f"{naming.device_name(app)} is not debuggable, so its keys can't be put in its private storage"
    if device.user and (job.needs.files or has(job, Part.REPORTS, Part.PICTURES, Part.PLAYBACK)):
        yield f"adb can't reach the files of user {device.user}"
    if device.activities.sleeping:
        yield "the screen is off"
    yield from _saved_pairs(state, job)


def _app_lacks(device: Reading, package: Package, wanted: Package) -> Iterator[str]:
    job, name = device.job, device.naming.device_name(package.name)
    if package.label != wanted.label and not has(job, Part.LABELS):
        yield f"the task calls {name} {wanted.label}, and its label is {package.label}"
    for group in groups(job):
        needed = [each for each in group.permissions if each in wanted.runtime]
        needed = needed if group in (Group.LOCATION, Group.PHOTOS) else needed[:1]
        if absent := [each for each in needed if each not in package.runtime]:
            yield f"{name} does not request {', '.join(absent)}"
        elif needed and package.has_flag(group, Flag.SYSTEM_FIXED) and package.access(group) != wanted.access(group):
            yield f"the system has fixed the {group} permission of {name}"
    if has(job, Part.ADMINS) and package.name in job.wanted.admins and not admin_receiver(device, name):
        yield f"{name} has no device admin receiver"
    if has(job, Part.REPORTS) and not device.installed[name].version_name.endswith(REPORTING_VERSION):
        yield f"{name} keeps no report, as its version name does not end in {REPORTING_VERSION}"


def admin_receiver(device: Reading, package: str) -> str | None:
    return next((each for each in device.dump.admin_receivers if each.startswith(f"{package}/")), None)


def differences(state: AndroidState, job: AndroidJob) -> Iterator[str]:
    for app in job.needs.apps:
        wanted = job.wanted.packages[app]
        if package := state.packages.get(app):
            yield from _app_differences(state, job, package, wanted)
        else:
            yield f"{wanted.label} is not installed"
    for path in job.needs.files:
        if (path in state.files) != (path in job.wanted.files):
            yield f"{path} is {'already there' if path in state.files else 'missing'}"
    if has(job, Part.WINDOWS) and (not state.front.is_home or state.pinned):
        yield "the home screen is not all that shows"
    if has(job, Part.PICTURES) and {each.name for each in job.wanted.media} - {each.name for each in state.media}:
        yield "the media store lacks the task's pictures"
    if has(job, Part.LOCATION_HISTORY):
        yield from location_history.obstacles(state, job)
        for app in location_history.short_of_entries(state, job):
            yield f"{job.wanted.packages[app].label} has used location too seldom, or as often as another app"
    if any(is_to_be_created(contact, job) for contact in state.contacts):
        yield f"there is already a contact called {job.plan['name']}"
    yield from _saved_pairs(state, job)


def is_to_be_created(contact: Contact, job: AndroidJob) -> bool:
    return contact.name.casefold() == str(job.plan["name"]).casefold()


def _app_differences(state: AndroidState, job: AndroidJob, package: Package, wanted: Package) -> Iterator[str]:
    for group in groups(job):
        if group in wanted.groups and package.access(group) != wanted.access(group):
            yield f"{group} for {wanted.label} is {package.access(group)}, and not {wanted.access(group)}"
    for op in SET_UP_OPS if has(job, Part.OPS) else ():
        if package.allows(op) != wanted.allows(op):
            yield f"{op} for {wanted.label} is {package.app_ops[op]}"
    if has(job, Part.ADMINS) and package.name in job.wanted.admins and package.name not in state.admins:
        yield f"{wanted.label} is not a device admin"
    has_card = bool(job.wanted.task_of(package.name) or (job.needs.page and package.name == BROWSER))
    if has(job, Part.WINDOWS) and bool(state.task_of(package.name)) != has_card:
        yield f"{wanted.label} is {'in' if state.task_of(package.name) else 'not in'} Recents"
    if has(job, Part.REPORTS) and package.storage != wanted.storage:
        yield f"{wanted.label} does not have its starting data"


def _saved_pairs(state: AndroidState, job: AndroidJob) -> list[str]:
    return ["the home screen already has an app pair"] if has(job, Part.APP_PAIRS) and state.app_pairs else []


def require_start(device: Reading) -> None:
    """Raises unless a first snapshot has what is needed, beside its state, to read the last one correctly."""
    job = device.job
    device.parsed("clock", float)
    if has(job, Part.PLAYBACK) and split_status(as_text(device.snapshot.raw("video")).encode())[0]:
        raise DeviceError(f"{video_file(job)} is not the video that set-up makes for this task and seed.")
    for app in job.needs.apps if has(job, Part.REPORTS) else ():
        if app in device.state.packages:
            start = device.start(app)
            if not start or (start.plan, start.briefing) != (job.plan, job.briefing) or device.report(app).events:
                raise DeviceError(f"{job.wanted.packages[app].label} was not set up for this task and seed.")
