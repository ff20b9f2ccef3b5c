from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic

from pydantic import JsonValue

from device_bridge.backend import Backend, Job, Needs, Secrets, all_backends
from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot
from episodes.models import Capture
from grading.task import Goal, P
from pesterbox.grades import ScreenKind
from pesterbox.messages import Moment
from sandbox_devices.device import Device, StateT
from sandbox_devices.sites import all_devices


def capture_name(moment: Moment) -> str:
    return f"snapshots/{moment}.zip"


class DeviceGoal(Goal[P], Generic[P, StateT]):
    """This is the base of goals on a device. All get the same device, and a goal only seeds its state.

    Its milestones read `before`, `after` and the events, and nothing else of the simulator. On a real
    device, those come from the two snapshots that are stored with the episode.
    """

    backend = "simulated"
    screens: ClassVar[Sequence[ScreenKind]] = ("headless", "own")
    real: ClassVar[Mapping[str, Needs]] = {}
    """These real backends can grade it, each with what it needs there."""

    def prepare(self, state: StateT) -> None:
        """Changes the state that every such device of this seed starts from."""

    def planned_apps(self) -> Collection[str]:
        """Returns the apps that a real device needs for this seed, beside the ones in `real`."""
        return ()

    def briefing(self) -> Mapping[str, JsonValue]:
        """Returns what a native test app must show in the simulator's place."""
        return {}

    def secrets(self) -> Secrets | None:
        """Returns the keys for a native test app, on a device that the server drives."""
        return None

    def starting_state(self) -> StateT:
        state = self._simulator.new_state(self.episode.seed, varies_brands=self.varies_brands)
        self.prepare(state)
        return state

    def job_for(self, backend: str, wanted: StateT) -> Job[StateT]:
        needs = self.real[backend]
        apps = list(dict.fromkeys([*needs.apps, *self.planned_apps()]))
        return Job(replace(needs, apps=apps), wanted, plan=self.plan.model_dump(mode="json"), briefing=self.briefing())

    def set_up(self) -> None:
        if self._simulator.is_set_up(self.episode):  # by an earlier goal of the same errand
            self._simulator.amend_set_up(self.episode, self.prepare)
        else:
            self._simulator.set_up(self.episode, self.starting_state())

    def wrap_up(self) -> None:
        self._simulator.of(self.episode).save()

    @cached_property
    def before(self) -> StateT:
        """This is the device's state at the start."""
        if self.episode.venue.reads_snapshots:
            return self.reader.read(self.snapshot("before"), self.stored_job)
        return self._simulator.initial_state(self.episode)

    @cached_property
    def after(self) -> StateT:
        """This is its state at the end, which is only read, so a later change to the simulator changes no grade."""
        if self.episode.venue.reads_snapshots:
            return self.reader.read(self.snapshot("after"), self.stored_job, self.snapshot("before"))
        if self.episode.is_running:
            return self._simulator.of(self.episode).state
        return self._simulator.saved_state(self.episode)

    @property
    def reader(self) -> Backend[StateT]:
        return all_backends()[self.episode.backend]

    @cached_property
    def stored_job(self) -> Job[StateT]:
        return self.job_for(self.episode.backend, self._simulator.initial_state(self.episode))

    def snapshot(self, moment: Moment) -> Snapshot:
        if not (capture := Capture.of(self.episode).filter(name=capture_name(moment)).first()):
            raise DeviceError(f"The episode has no snapshot from {moment} the agent acted.")
        return Snapshot.unpack(bytes(capture.content))

    @property
    def _simulator(self) -> type[Device[StateT, Any]]:
        assert self.device
        return all_devices()[self.device].device
