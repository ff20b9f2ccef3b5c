"""Defines the interface of real devices. A folder of this package adds a kind with `BACKEND` in its `backend.py`."""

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
    """A task declares with this what it needs of a real device."""

    reads: Collection[str] = ()
    """The task sets up or grades these parts of the state, named in the backend's own words."""
    apps: Collection[str] = ()
    """These apps, named as in the simulator, must be installed. Set-up touches no others."""
    files: Collection[str] = ()
    """Of these full paths, set-up writes those that the task starts with, and deletes the others."""
    page: str = ""
    """This sandbox page, such as `venue.local/venue.html`, must be open on the device."""


@dataclass(frozen=True)
class Secrets:
    """The server passes these to a native test app that shows one-time codes. They are never stored."""

    keys: Mapping[str, bytes] = field(repr=False)  # by account
    clock_offset: float
    """The episode's clock is this many seconds ahead of this machine's."""


@dataclass(frozen=True)
class Job(Generic[StateT]):
    """A job is one task with one seed, as a backend sees it."""

    needs: Needs
    wanted: StateT
    """The simulator would start from this state."""
    url: str = ""
    """This link leads to `needs.page`, once there is an episode."""
    plan: Mapping[str, JsonValue] = field(default_factory=dict)
    briefing: Mapping[str, JsonValue] = field(default_factory=dict)
    """A native test app is to show this, beside its stored data."""
    secrets: Secrets | None = None


@dataclass(frozen=True)
class RealDevice:
    serial: str
    description: str
    is_physical: bool = False
    """A physical device may be somebody's own, so set-up needs an explicit flag."""
    problem: str = ""  # why it can't be used now, such as `offline`


@dataclass(frozen=True)
class Change:
    """A change is one step of set-up."""

    description: str
    apply: Callable[[], object]


@dataclass(frozen=True)
class Proof:
    """A proof is an event that raw outputs show, with the name and payload that the simulator would log."""

    name: str
    payload: Mapping[str, JsonValue] = field(default_factory=dict)
    time: float | None = None  # seconds after the first snapshot, where the outputs tell


class Backend(ABC, Generic[StateT]):
    """Any method may raise `DeviceError`. Those that take a serial run on the machine that has the device."""

    name: ClassVar[str]
    parsers: ClassVar[Mapping[str, Callable[[bytes], object]]] = {}
    """`pesterbox device parse` uses these. No other backend may have the same key. Pydantic makes each result JSON."""
    database_parsers: ClassVar[Mapping[str, Callable[[Database], object]]] = {}
    """These are the parsers of SQLite files, which come with their write-ahead log."""

    @property
    def state_type(self) -> type[StateT]:
        [state_type] = get_args(vars(type(self))["__orig_bases__"][0])
        return cast(type[StateT], state_type)

    @abstractmethod
    def devices(self) -> list[RealDevice]:
        """Lists the devices. Raises, saying why, if this machine can't have any."""

    @abstractmethod
    def lacks(self, serial: str, job: Job[StateT]) -> list[str]:
        """Returns each thing that keeps the task from running on the device, and changes nothing."""

    @abstractmethod
    def changes(self, serial: str, job: Job[StateT]) -> list[Change]:
        """Returns the steps that set-up would take, in order, and changes nothing."""

    @abstractmethod
    def collect(self, serial: str, job: Job[StateT]) -> Snapshot: ...

    def sample(self, serial: str, job: Job[StateT]) -> dict[str, bytes]:
        """Returns outputs under new names, to join the last snapshot. It is called repeatedly while the agent acts."""
        return {}

    @abstractmethod
    def read(self, snapshot: Snapshot, job: Job[StateT], before: Snapshot | None = None) -> StateT:
        """Returns the state, as a pure function. The last snapshot comes with the first, for what counts from then."""

    def unready(self, before: StateT, job: Job[StateT]) -> list[str]:
        """Returns each way in which a first snapshot shows that set-up was not done, so that idling might score."""
        return []

    def proofs(self, before: Snapshot, after: Snapshot, job: Job[StateT]) -> list[Proof]:
        """Returns the proven events, oldest first. A grade may cite any device event, but depend only on these."""
        return []

    def set_up(self, serial: str, job: Job[StateT], *, allow_physical: bool, announce: Callable[[str], object]) -> None:
        """Announces every change, and then makes them."""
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
    """Returns the backend and the serial in a name such as `adb:emulator-5554`."""
    name, _, serial = device.partition(":")
    if name not in all_backends() or not serial:
        raise DeviceError(f"{device!r} is not BACKEND:SERIAL, with a backend from {', '.join(all_backends())}.")
    return all_backends()[name], serial
