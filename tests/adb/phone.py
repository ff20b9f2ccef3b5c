"""The stand-in's device: the shell's commands, and what a person can do to it."""

import json
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from io import BytesIO
from itertools import count
from pathlib import PurePosixPath

from PIL import Image

from sandbox_devices.android.manifest import stock_apps
from tests.adb import dumps

LAUNCHER = "com.google.android.apps.nexuslauncher"
CLOCK, FILES = "com.google.android.deskclock", "com.google.android.documentsui"
_RENAMED = {"com.android.launcher3": LAUNCHER, "com.android.deskclock": CLOCK, "com.android.documentsui": FILES}


@dataclass
class App:
    name: str
    uid: int
    grants: dict
    is_system: bool = False
    is_sensitive: bool = True
    can_be_admin: bool = False
    is_debuggable: bool = True
    target_sdk: int = 35
    version: str = "1.0-pesterbox"
    installed: str = "2026-03-02 08:15:07"
    modes: dict = field(default_factory=dict)
    uid_modes: dict = field(default_factory=dict)


@dataclass
class Task:
    id: int
    package: str
    type: str = "standard"
    mode: str = "fullscreen"
    bounds: tuple | None = None


class Phone:
    """It has the simulator's apps, some under Google's names and none ever opened, and three of its own."""

    def __init__(self):
        self.serial, self.connection, self.is_emulator, self.has_root = "emulator-5600", "device", True, True
        self.size, self.dpi, self.time = (1080, 2400), 420, 1_790_000_000.0
        self.booted, self.zone = self.time - 5000, timezone(timedelta(hours=-7))
        self.apps, self.files, self.playing, self.accesses = {}, {}, {}, {}
        self.settings, self.private_files = {"auto_time": "1"}, {}
        self.admins, self.contacts, self.pictures, self.media_grants = [], [], [], []
        self.reversed, self.commands = [], []
        self.favorites = ["1|0|-100|0|#Intent;component=com.android.chrome/.Main;end"]
        self.tasks, self.launcher_state, self._ids = [Task(2, LAUNCHER, "home")], "Normal", count(30)
        self.logs = {"events": [], "StatsLog": []}
        self.on_tap = {}
        self.garble = lambda command, output: output
        for app in stock_apps(varies_brands=False):
            grants = dict.fromkeys(app.permissions, (False, frozenset()))
            self.install(_RENAMED.get(app.package, app.package), grants, app.is_system, can_be_admin=app.can_be_admin)
        self.install("com.android.hidden.service", {"CAMERA": (True, set())}, True, is_sensitive=False)
        self.install("com.android.fixed", {"CAMERA": (True, {"SYSTEM_FIXED"})}, True)
        self.install("org.owner.old", {"RECORD_AUDIO": (True, {"USER_SET"})}, target_sdk=28)
        self.add_contact("Owner's friend", "1 Lane, mimetype=x")
        self.log("boot_progress_start", "3112")

    def install(self, name, grants, is_system=False, **more):
        self.apps[name] = App(name, 10_100 + len(self.apps), grants, is_system, **more)

    def log(self, tag, message):
        self.time += 0.1
        self.logs["StatsLog" if tag == "StatsLog" else "events"].append(
            f"  {self.time:.3f}  611  640 I {tag}: {message}"
        )

    def set(self, package, permission, granted, *flags):
        self.apps[package].grants[permission] = granted, set(flags)

    def open(self, package):
        task = next((each for each in self.tasks if each.package == package), None) or Task(next(self._ids), package)
        self.tasks = [task, *(each for each in self.tasks if each is not task)]
        self.log("wm_set_resumed_activity", f"[0,{package}/.Main,resumeTopActivity, onResume]")
        return task

    def close(self, package, reason="remove-task"):
        [task] = (each for each in self.tasks if each.package == package)
        self.tasks.remove(task)
        self.log("wm_task_removed", f"[{task.id},{task.id},0,{reason}]")

    def split(self, top, bottom, at=1187):
        for package, bounds in ((top, (0, 0, self.size[0], at)), (bottom, (0, at + 26, *self.size))):
            task = self.open(package)
            task.mode, task.bounds = "multi-window", bounds

    def play(self, package, title, state="PLAYING(3)", position=0, speed=1.0):
        self.playing[package] = title, state, position, self.time - self.booted, speed

    def use_location(self, package, minutes_ago=0):
        self.accesses.setdefault(package, set()).add((self.time // 60 - minutes_ago) * 60)

    def clear(self, package):
        self.private_files.pop(package, None)
        self.apps[package].grants = dict.fromkeys(self.apps[package].grants, (False, frozenset()))
        self.files = {path: each for path, each in self.files.items() if f"/Android/data/{package}/" not in path}

    def add_contact(self, name, address):
        number = next(self._ids)
        for kind, text in (("name", name), ("postal-address_v2", address)):
            row = {"raw_contact_id": number, "mimetype": f"vnd.android.cursor.item/{kind}", "data1": text}
            self.contacts.append(row)

    def report(self, package, **report):
        self.files[f"/storage/emulated/0/Android/data/{package}/files/report.json"] = json.dumps(report).encode()

    def run(self, command):
        """The exit status and the output."""
        self.commands.append(command)
        self.time += 0.01
        if "--user" in command:
            at = command.index("--user")
            assert command[at + 1] == "0"
            command = command[:at] + command[at + 2 :]
        for serve in (self._read, self._keep_time, self._use_files, self._change):
            if (result := serve(command)) is not None:
                return result if isinstance(result, tuple) else (0, result)
        return 127, f"/system/bin/sh: {command[0]}: inaccessible or not found\n"

    def _read(self, command):
        apps = list(self.apps.values())
        match command:
            case ["getprop", name]:
                values = {"ro.product.model": "Stand-in", "ro.build.version.release": "15"}
                return (values | {"ro.boot.qemu": "1" * self.is_emulator}).get(name, "") + "\n"
            case ["am", "get-current-user"]:
                return "0\n"
            case ["pm", "list", "packages"]:
                return "".join(f"package:{name}\n" for name in self.apps)
            case ["dumpsys", "-t", _, "package"]:
                return dumps.packages(apps)
            case ["dumpsys", "package", name]:
                return dumps.packages([self.apps[name]]) if name in self.apps else f"Unable to find package: {name}\n"
            case ["dumpsys", "appops"]:
                return dumps.appops(apps)
            case ["dumpsys", "appops", "--include-discrete", "0"]:
                return dumps.appops(apps) + dumps.discrete(apps, self.accesses, self.zone)
            case ["appops", "get", name, op]:
                return dumps.op(self.apps[name], op)
            case ["dumpsys", "device_policy"]:
                return dumps.device_policy(self.admins)
            case ["dumpsys", "media_session"]:
                return dumps.media_sessions(self.playing)
            case ["dumpsys", "activity", "activities"]:
                return dumps.activities(self)
            case ["dumpsys", "activity", "recents"]:
                return dumps.recents(self.tasks)
            case ["dumpsys", "activity", name] if name == LAUNCHER:
                return f"    StateManager:\n    \tmCurrentStableState:{self.launcher_state}\n"
            case ["logcat", "-d", "-v", "epoch", _, name]:
                return "".join(f"{line}\n" for line in self.logs[name])
            case ["content", "query", "--uri", uri, "--projection", columns]:
                return dumps.rows(self.contacts if "contacts" in uri else self.pictures, columns.split(":"))
            case ["cmd", "package", "resolve-activity", *_, name]:
                return f"priority=0 preferredOrder=0 match=0x108000\n{name}/.Main\n"
            case ["su", "0", "ls", "-t", _] if self.has_root:
                return "launcher_6_by_5.db-journal\nlauncher_6_by_5.db\nlauncher.db\n"
            case ["su", "0", "sqlite3", "-readonly", path, _] if self.has_root:
                table = {"launcher_6_by_5.db": self.favorites, "external.db": self.media_grants}
                return "".join(f"{row}\n" for row in table[PurePosixPath(path).name])
            case ["screencap", "-p"]:
                Image.new("1", self.size).save(file := BytesIO(), "PNG")
                return file.getvalue()
        return None

    def _keep_time(self, command):
        """Automatic time undoes a change of the clock at once."""
        match command:
            case ["date", "+%s.%N"]:
                return f"{self.time:.9f}\n"
            case ["date", "+%z"]:
                return f"{datetime.now(self.zone):%z}\n"
            case ["cat", "/proc/uptime"]:
                return f"{self.time - self.booted:.2f} 9120.44\n"
            case ["settings", "get", "global", name]:
                return f"{self.settings.get(name, 'null')}\n"
            case ["settings", "put", "global", name, value]:
                self.settings[name] = value
            case ["settings", "delete", "global", name]:
                del self.settings[name]
            case ["cmd", "alarm", "set-time", milliseconds]:
                step = int(milliseconds) / 1000 - self.time if self.settings.get("auto_time") == "0" else 0
                self.time, self.booted = self.time + step, self.booted + step
            case _:
                return None
        return ""

    def _use_files(self, command):
        match command:
            case ["run-as", name, *_] if not self.apps[name].is_debuggable:
                return 1, f"run-as: package not debuggable: {name}\n"
            case ["run-as", name, "cp", source, target]:
                self.private_files.setdefault(name, {})[target] = self.files[source]
            case ["run-as", _, "true"]:
                pass
            case ["cat" | "rm", path] | ["grep", "-q", _, path] if path not in self.files:
                return 1, f"{command[0]}: {path}: No such file or directory\n"
            case ["cat", path]:
                return self.files[path]
            case ["grep", "-q", text, path]:
                return int(text.encode() not in self.files[path]), ""
            case ["rm", *_, path]:
                self.files = {name: each for name, each in self.files.items() if not f"{name}/".startswith(f"{path}/")}
            case ["content", "delete", "--uri", "content://com.android.contacts/raw_contacts", "--where", clause]:
                self.contacts = [row for row in self.contacts if f"_id={row['raw_contact_id']}" != clause]
            case ["content", "call", *_]:
                found = (PurePosixPath(path) for path in self.files if path.endswith(".jpg"))
                self.pictures = [
                    {"_id": n, "date_added": 9, "_display_name": each.name} for n, each in enumerate(found)
                ]
            case _:
                return None
        return ""

    def _change(self, command):
        match command:
            case ["pm", "clear", name]:
                self.clear(name)
            case ["pm", verb, name, permission, *words]:
                return self._change_grant(verb, name, permission.removeprefix("android.permission."), words)
            case ["appops", "set", *scope, name, op, mode]:
                (self.apps[name].uid_modes if scope == ["--uid"] else self.apps[name].modes)[op] = mode
            case ["appops", "start", name, "COARSE_LOCATION"]:
                if self.apps[name].grants["ACCESS_COARSE_LOCATION"][0] and self.tasks[0].package == name:
                    self.use_location(name)
            case ["appops", "stop", _, _]:
                pass
            case ["dpm", "set-active-admin", component]:
                self.admins.append(component)
            case ["am", "start", "-W", "-n", component] | ["am", "start", "-W", "-a", _, "-d", _, "-p", component]:
                self.open(component.partition("/")[0])
            case ["am", "stack", "remove", task_id]:
                self.tasks = [each for each in self.tasks if each.id != int(task_id)]
            case ["am", "force-stop", name]:
                self.tasks = [each for each in self.tasks if (each.package, each.mode) != (name, "pinned")]
                self.playing.pop(name, None)
            case ["input", "keyevent", "KEYCODE_HOME"]:
                self.open(LAUNCHER)
                self.launcher_state = "Normal"
            case ["input", "tap", x, y] if (int(x), int(y)) in self.on_tap:
                self.on_tap[int(x), int(y)]()
            case ["input" | "sleep", *_]:
                pass
            case _:
                return None
        return ""

    def _change_grant(self, verb, name, permission, words):
        """As on Android, the shell can neither set nor clear ONE_TIME."""
        if permission not in self.apps[name].grants or not {*words} <= {"user-set", "user-fixed"}:
            return 255, f"Exception occurred while executing '{verb}':\n"
        (granted, flags), named = self.apps[name].grants[permission], {w.upper().replace("-", "_") for w in words}
        self.apps[name].grants[permission] = {
            "grant": (True, flags),
            "revoke": (False, flags),
            "set-permission-flags": (granted, flags | named),
            "clear-permission-flags": (granted, flags - named),
        }[verb]
        return ""
