"""Plans the changes that take a task's own apps and files to its starting state."""

import json
import time
from base64 import b32encode
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from urllib.parse import urlsplit

from PIL import Image, ImageDraw

from device_bridge.android import clock, collecting, location_history, mp4
from device_bridge.android.adb import Command, Shell
from device_bridge.android.groups import BACKGROUND, Group
from device_bridge.android.outputs.package import PREFIX
from device_bridge.android.packages import Flag, Mode, Op, Package, Permission
from device_bridge.android.parts import BROWSER, Part, groups, has, report_file, start_file, video_file
from device_bridge.android.readiness import admin_receiver, is_to_be_created
from device_bridge.android.reading import SET_UP_OPS, Reading, Start
from device_bridge.android.state import SHARED_STORAGE
from device_bridge.backend import Change
from device_bridge.errors import DeviceError
from device_bridge.snapshot import as_text

PICTURES = f"{SHARED_STORAGE}/Pictures/Pesterbox"
_TEMPORARY_FILE = "/data/local/tmp/pesterbox-secrets.json"
_SCAN_MEDIA = ["content", "call", "--uri", "content://media", "--method", "scan_volume", "--arg", "external_primary"]
_SPARE_MINUTES = range(20, 20 * 60, 43)
_SETTABLE = {Flag.USER_SET: "user-set", Flag.USER_FIXED: "user-fixed"}


class SetUp:
    def __init__(self, shell: Shell, device: Reading) -> None:
        self.shell, self.device, self.job = shell, device, device.job
        self.user = ["--user", device.user]

    def changes(self) -> Iterator[Change]:
        job, packages = self.job, self.device.state.packages
        for app in job.needs.apps:
            if app in packages:
                yield from self._app(self.device.naming.device_name(app), packages[app], job.wanted.packages[app])
        for path in job.needs.files:
            if path in job.wanted.files:
                yield Change(f"Write {path}", partial(self.shell.push, path, job.wanted.files[path]))
            elif path in self.device.state.files:
                yield self._running(f"Delete {path}", ["rm", path])
        if has(job, Part.PICTURES):
            yield Change(f"Write {len(job.wanted.media)} pictures to {PICTURES}", self._add_pictures)
        if has(job, Part.PLAYBACK):
            yield Change(f"Write {video_file(job)}", self._add_video)
        if has(job, Part.LOCATION_HISTORY):
            names = ", ".join(map(self.device.naming.device_name, location_history.planned(job)))
            how = "with automatic time off and the clock turned back by up to six days, and then restore both"
            yield Change(f"Open and close {names} to record uses of location, {how}", self._add_accesses)
        for number, contact in self.device.contacts.items() if has(job, Part.CONTACTS) else ():
            if is_to_be_created(contact, job):
                row = ["--uri", "content://com.android.contacts/raw_contacts", "--where", f"_id={number}"]
                yield self._running(f"Delete the contact {contact.name}", ["content", "delete", *self.user, *row])
        for task in reversed(job.wanted.tasks) if has(job, Part.WINDOWS) else ():
            if task.package in job.needs.apps:
                name = self.device.naming.device_name(task.package)
                yield Change(f"Open {name}", partial(self._launch, name))
        if job.needs.page:
            yield Change(f"Open {job.needs.page} in Chrome, through `adb reverse`", self._open_page)
        yield self._running("Go to the home screen", ["input", "keyevent", "KEYCODE_HOME"], ["sleep", 1])

    def _running(self, description: str, *commands: Command) -> Change:
        return Change(description, partial(self.shell.run, *commands))

    def _app(self, name: str, package: Package, wanted: Package) -> Iterator[Change]:
        job = self.job
        if has(job, Part.WINDOWS):
            cards = (["am", "stack", "remove", card.id] for card in self.device.cards if card.package == name)
            yield self._running(f"Close {name}", *cards, ["am", "force-stop", *self.user, name])
        is_one_time = any(package.has_flag(group, Flag.ONE_TIME) for group in groups(job))
        if is_one_time or has(job, Part.FIRST_RUN):
            why = "" if has(job, Part.FIRST_RUN) else ", as nothing else resets “Ask every time”"
            yield self._running(f"Clear the storage of {name}{why}", ["pm", "clear", *self.user, name])
        for group in groups(job):
            if group in wanted.groups and not package.has_flag(group, Flag.SYSTEM_FIXED):
                commands = self._grants(name, package, wanted, group)
                yield self._running(f"Set {group} for {name} to {wanted.access(group)}", *commands)
        for op in SET_UP_OPS if has(job, Part.OPS) else ():
            if package.allows(op) != wanted.allows(op):
                mode, scope = Mode.ALLOW if wanted.allows(op) else Mode.DEFAULT, ["--uid"] * (op is Op.AUTO_REVOKE)
                yield self._running(
                    f"Set {op} for {name} to {mode}", ["appops", "set", *self.user, *scope, name, op, mode]
                )
        if has(job, Part.ADMINS) and package.name in set(job.wanted.admins) - set(self.device.state.admins):
            command = ["dpm", "set-active-admin", *self.user, admin_receiver(self.device, name)]
            yield self._running(f"Make {name} a device admin", command)
        if has(job, Part.REPORTS):
            told = Start(plan=dict(job.plan), storage=wanted.storage, briefing=dict(job.briefing))
            start = told.model_dump_json().encode()
            yield self._running(f"Delete {report_file(name)}", ["rm", "-f", report_file(name)])
            yield Change(f"Write {start_file(name)}", partial(self.shell.push, start_file(name), start))
        if has(job, Part.SECRETS):
            what = f"keys and the episode's clock to the private storage of {name}, by way of {_TEMPORARY_FILE}"
            yield Change(f"Write {what}", partial(self._write_secrets, name))

    def _grants(self, name: str, package: Package, wanted: Package, group: Group) -> Iterator[Command]:
        """Yields the commands that set a group, including any of its permissions that only the real app requests."""
        usual = next(iter(wanted.foreground(group).values()))
        for permission in (each for each in group.permissions if each in package.runtime):
            state = wanted.runtime.get(permission, Permission() if permission == BACKGROUND else usual)
            target = [*self.user, name, PREFIX + permission]
            yield ["pm", "clear-permission-flags", *target, *_SETTABLE.values()]
            yield ["pm", "grant" if state.granted else "revoke", *target]
            if flags := [word for flag, word in _SETTABLE.items() if flag in state.flags]:
                yield ["pm", "set-permission-flags", *target, *flags]

    def _launch(self, name: str) -> None:
        query = ["cmd", "package", "resolve-activity", "--brief", *self.user, "-c", "android.intent.category.LAUNCHER"]
        component = as_text(self.shell.run([*query, name])).strip().rpartition("\n")[2]
        if not component.startswith(f"{name}/"):
            raise DeviceError(f"{name} has no activity that a launcher can open: {component}")
        self.shell.run(["am", "start", "-W", *self.user, "-n", component])

    def _open_page(self) -> None:
        address = urlsplit(self.job.url)
        if not address.hostname:
            raise DeviceError("This task has a sandbox page. Give the episode's `url` with --url.")
        if address.hostname.endswith(".localhost"):
            self.shell.reverse(address.port or 80)
        view = ["-a", "android.intent.action.VIEW", "-d", self.job.url, "-p", self.device.naming.device_name(BROWSER)]
        self.shell.run(["am", "start", "-W", *self.user, *view])

    def _add_pictures(self) -> None:
        self.shell.run(["rm", "-rf", PICTURES])
        for item in self.job.wanted.media:
            self.shell.push(f"{PICTURES}/{item.album}/{item.name}", _picture(item.name, hue=item.id * 47 % 360))
        self.shell.run(_SCAN_MEDIA)

    def _add_video(self) -> None:
        path = video_file(self.job)
        self.shell.push(path, mp4.encode(self.job.wanted.files[path]))
        self.shell.run(_SCAN_MEDIA)

    def _add_accesses(self) -> None:
        """Records the planned accesses, and then breaks ties: earlier runs leave entries, and so may opening an app."""
        for app, minutes in location_history.planned(self.job).items():
            self._use_location(app, minutes)
        for spare in _SPARE_MINUTES:
            state = collecting.with_new_accesses(self.shell, self.device)
            if not (apps := location_history.short_of_entries(state, self.job)):
                return
            self._use_location(apps[0], [spare])
        name = self.device.naming.device_name(apps[0])
        raise DeviceError(f"{self.shell.name} does not keep the uses of location that were recorded for {name}.")

    def _use_location(self, app: str, minutes_ago: list[int]) -> None:
        """Records past accesses. Android records one only at the present time, and while the app is in front."""
        name = self.device.naming.device_name(app)
        self._launch(name)
        with clock.shifted_clock(self.shell) as set_behind:
            for minutes in minutes_ago:
                set_behind(60 * minutes)
                self.shell.run(*(["appops", verb, *self.user, name, "COARSE_LOCATION"] for verb in ("start", "stop")))
        self.shell.run(["am", "force-stop", *self.user, name])

    def _write_secrets(self, name: str) -> None:
        """Writes the secrets apart from the start file, which snapshots keep and a file manager may show."""
        secrets = self.job.secrets
        assert secrets
        keys = {account: b32encode(key).decode() for account, key in secrets.keys.items()}
        offset = secrets.clock_offset - clock.seconds(self.shell, clock.CLOCK) + time.time()
        try:
            self.shell.push(_TEMPORARY_FILE, json.dumps({"keys": keys, "clock_offset": offset}).encode())
            self.shell.run(["run-as", name, "cp", _TEMPORARY_FILE, "secrets.json"])
        finally:
            self.shell.run(["rm", "-f", _TEMPORARY_FILE])


def _picture(name: str, hue: int) -> bytes:
    """Draws the name as the picture, since the picker shows no file names."""
    picture, file = Image.new("RGB", (600, 600), f"hsl({hue}, 45%, 35%)"), BytesIO()
    ImageDraw.Draw(picture).text((300, 300), name, anchor="mm", font_size=72)
    picture.save(file, "JPEG")
    return file.getvalue()
