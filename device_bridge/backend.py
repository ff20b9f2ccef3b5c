"""What every kind of real device offers. A folder of this package adds one with `BACKEND` in its `backend.py`."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, TypeVar, cast, get_args

from pydantic import BaseModel, JsonValue

import device_bridge
from device_bridge.databases import Database
from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot

StateT = TypeVar("StateT", bound=BaseModel)

SAMPLE_SECONDS = 1.0


@dataclass(frozen=True)
class Needs:
    """What a task asks of a real device."""

    reads: Collection[str] = ()
    """The parts of the state that it sets up or grades, in the backend's own words."""
    apps: Collection[str] = ()
    """Its own apps, as the simulator names them. They must be installed, and set-up touches no others."""
    files: Collection[str] = ()
    """Its own files, by full path. Set-up writes those that the task starts with, and deletes the others."""
    page: str = ""
    """A sandbox page that must be open on the device, such as `venue.local/venue.html`."""


@dataclass(frozen=True)
class Secrets:
    """What only the server knows, for a native test app that shows one-time codes. It is never stored."""

    keys: Mapping[str, bytes] = field(repr=False)
    """By account."""
    clock_offset: float
    """Seconds by which the episode's clock is ahead of this machine's."""


@dataclass(frozen=True)
class Job(Generic[StateT]):
    """One task with one seed, as a backend sees it."""

    needs: Needs
    wanted: StateT
    """The state that the simulator would start from."""
    url: str = ""
    """The link that leads to `needs.page`, once there is an episode."""
    plan: Mapping[str, JsonValue] = field(default_factory=dict)
    briefing: Mapping[str, JsonValue] = field(default_factory=dict)
    """What a native test app is to show, beside its stored data."""
    secrets: Secrets | None = None


@dataclass(frozen=True)
class RealDevice:
    serial: str
    description: str
    is_physical: bool = False
    """It may be somebody's own, so set-up needs an explicit flag."""
    problem: str = ""
    """Why it can't be used now, such as `offline`."""


@dataclass(frozen=True)
class Change:
    """One step of set-up."""

    description: str
    apply: Callable[[], object]


@dataclass(frozen=True)
class Proof:
    """An event that raw outputs prove, under the name and with the payload that the simulator would log."""

    name: str
    payload: Mapping[str, JsonValue] = field(default_factory=dict)
    time: float | None = None
    """Seconds after the first snapshot, where the outputs tell."""


class Backend(ABC, Generic[StateT]):
    """Any method may raise `DeviceError`. Those that take a serial run on the machine that has the device."""

    name: ClassVar[str]
    parsers: ClassVar[Mapping[str, Callable[[bytes], object]]] = {}
    """For `pesterbox device parse`, by a kind that no other backend has. Pydantic turns each result into JSON."""
    database_parsers: ClassVar[Mapping[str, Callable[[Database], object]]] = {}
    """The same for SQLite files, which come with their write-ahead log."""

    @property
    def state_type(self) -> type[StateT]:
        [state_type] = get_args(vars(type(self))["__orig_bases__"][0])
        return cast(type[StateT], state_type)

    @abstractmethod
    def devices(self) -> list[RealDevice]:
        """Raises if this machine can't have any, saying why."""

    @abstractmethod
    def lacks(self, serial: str, job: Job[StateT]) -> list[str]:
        """Each thing that keeps the task from running there. It changes nothing."""

    @abstractmethod
    def changes(self, serial: str, job: Job[StateT]) -> list[Change]:
        """What set-up would do, in order. It changes nothing."""

    @abstractmethod
    def collect(self, serial: str, job: Job[StateT]) -> Snapshot: ...

    def sample(self, serial: str, job: Job[StateT]) -> dict[str, bytes]:
        """Outputs under new names, which join the last snapshot. It is called over and over while the agent acts."""
        return {}

    @abstractmethod
    def read(self, snapshot: Snapshot, job: Job[StateT], before: Snapshot | None = None) -> StateT:
        """A pure function. The last snapshot comes with the first, for whatever counts only since the start."""

    def unready(self, before: StateT, job: Job[StateT]) -> list[str]:
        """Each way in which a first snapshot shows that set-up was not done, so that idling might score."""
        return []

    def proofs(self, before: Snapshot, after: Snapshot, job: Job[StateT]) -> list[Proof]:
        """Oldest first. A task may lean on no other event of the device, though it may cite any."""
        return []

    def set_up(self, serial: str, job: Job[StateT], *, allow_physical: bool, announce: Callable[[str], object]) -> None:
        """Names every change before it makes the first."""
        self.require_permission(serial, allow_physical=allow_physical)
        changes = self.checked_changes(serial, job)
        for change in changes:
            announce(change.description)
        for change in changes:
            change.apply()

    def checked_changes(self, serial: str, job: Job[StateT]) -> list[Change]:
        self.refuse_for(serial, self.lacks(serial, job))
        return self.changes(serial, job)

    def refuse_for(self, serial: str, lacking: list[str]) -> None:
        if lacking:
            raise DeviceError(f"{self.name}:{serial} can't run this task: {'; '.join(lacking)}.")

    def require_permission(self, serial: str, *, allow_physical: bool) -> None:
        if self.find(serial).is_physical and not allow_physical:
            raise DeviceError(
                f"{self.name}:{serial} is a physical device, and set-up would change it. "
                "`pesterbox device set-up --dry-run` says how, and --allow-physical permits it."
            )

    def find(self, serial: str) -> RealDevice:
        devices = {each.serial: each for each in self.devices()}
        if serial not in devices:
            raise DeviceError(f"There is no device {self.name}:{serial}. Found: {', '.join(devices) or 'none'}.")
        if problem := devices[serial].problem:
            raise DeviceError(f"{self.name}:{serial} is {problem}.")
        return devices[serial]


@cache
def all_backends() -> dict[str, Backend[Any]]:
    folders = (each.name for each in pkgutil.iter_modules(device_bridge.__path__) if each.ispkg)
    modules = (import_module(name) for folder in folders if find_spec(name := f"device_bridge.{folder}.backend"))
    return {module.BACKEND.name: module.BACKEND for module in modules}


def locate(device: str) -> tuple[Backend[Any], str]:
    """The backend and the serial in a name such as `adb:emulator-5554`."""
    name, _, serial = device.partition(":")
    if name not in all_backends() or not serial:
        raise DeviceError(f"{device!r} is not BACKEND:SERIAL, with a backend from {', '.join(all_backends())}.")
    return all_backends()[name], serial
