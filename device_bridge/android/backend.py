"""Implements the backend for Android devices and emulators, through adb."""

import re
from collections.abc import Callable

from device_bridge.android import collecting, readiness
from device_bridge.android.adb import EXIT_MARK, Server, Shell, connection_errors
from device_bridge.android.history import History
from device_bridge.android.outputs import activity, appops, logs, package, services, tables, window
from device_bridge.android.parts import AndroidJob, Part, has
from device_bridge.android.reading import Reading
from device_bridge.android.setting_up import SetUp
from device_bridge.android.state import AndroidState
from device_bridge.backend import Backend, Change, Proof, RealDevice
from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot, as_text


def _of_capture(parse: Callable[[str], object]) -> Callable[[bytes], object]:
    """Adapts a parser to a file from a snapshot, or to one that was saved by hand and so has no exit mark."""
    return lambda content: parse(re.sub(rf"{EXIT_MARK}0\s*\Z", "", as_text(content).replace("\r", "\n")))


class Adb(Backend[AndroidState]):
    name = collecting.NAME
    parsers = {
        "appops_discrete": _of_capture(appops.parse_discrete),
        "appops_get": _of_capture(appops.parse_modes),
        "content_query": _of_capture(lambda text: {"rows": tables.parse_rows(text)}),
        "dumpsys_activity_activities": _of_capture(activity.parse_activities),
        "dumpsys_activity_containers": _of_capture(activity.parse_containers),
        "dumpsys_activity_recents": _of_capture(activity.parse_recents),
        "dumpsys_appops": _of_capture(appops.parse_appops),
        "dumpsys_device_policy": _of_capture(services.parse_device_policy),
        "dumpsys_media_session": _of_capture(services.parse_media_sessions),
        "dumpsys_package": _of_capture(package.parse_packages),
        "dumpsys_window": _of_capture(window.parse_windows),
        "getevent": _of_capture(logs.parse_input),
        "launcher_favorites": _of_capture(tables.parse_app_pairs),
        "logcat_events": _of_capture(logs.parse_log),
    }

    def devices(self) -> list[RealDevice]:
        with connection_errors("The adb server"):
            listed = Server().list()
        return [_described(each.serial, each.state) for each in listed]

    def lacks(self, serial: str, job: AndroidJob) -> list[str]:
        return _lacks(Shell(serial), Reading(self.collect(serial, job), job))

    def changes(self, serial: str, job: AndroidJob) -> list[Change]:
        return list(SetUp(Shell(serial), Reading(self.collect(serial, job), job)).changes())

    def checked_changes(self, serial: str, job: AndroidJob) -> list[Change]:
        """Checks and plans from one snapshot, since each takes seconds on a real device."""
        if has(job, Part.SECRETS) and not job.secrets:
            raise DeviceError(f"Only the server has this task's keys and clock. Use `run --device adb:{serial}`.")
        shell, device = Shell(serial), Reading(self.collect(serial, job), job)
        self.refuse_for(serial, _lacks(shell, device))
        return list(SetUp(shell, device).changes())

    def collect(self, serial: str, job: AndroidJob) -> Snapshot:
        return collecting.collect(Shell(serial), job)

    def sample(self, serial: str, job: AndroidJob) -> dict[str, bytes]:
        return collecting.poll(Shell(serial), job)

    def read(self, snapshot: Snapshot, job: AndroidJob, before: Snapshot | None = None) -> AndroidState:
        device = Reading(snapshot, job, Reading(before, job) if before else None)
        if not before:
            readiness.require_start(device)
        return device.state

    def unready(self, before: AndroidState, job: AndroidJob) -> list[str]:
        return list(readiness.differences(before, job))

    def proofs(self, before: Snapshot, after: Snapshot, job: AndroidJob) -> list[Proof]:
        return History(before, after, job).proofs()


def _lacks(shell: Shell, device: Reading) -> list[str]:
    try:
        return list(readiness.lacks(shell, device))
    except DeviceError as error:  # as when a database needs root
        return [str(error).removesuffix(".")]


def _described(serial: str, state: str) -> RealDevice:
    if state != "device":
        return RealDevice(serial, "", problem=state)
    names = ("ro.product.model", "ro.build.version.release", "ro.kernel.qemu", "ro.boot.qemu")
    try:
        values = as_text(Shell(serial).run(*(["getprop", name] for name in names))).split("\n")
    except DeviceError as error:
        return RealDevice(serial, "", problem=f"not answering ({error})")
    return RealDevice(serial, ", Android ".join(values[:2]), is_physical="1" not in values[2:])


BACKEND = Adb()
