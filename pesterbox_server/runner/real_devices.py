"""This module decides which episodes may start on real devices, and stores the two snapshots that grade them."""

from typing import Any, cast, get_args

from django.db import transaction

from device_bridge.backend import Job, all_backends, locate
from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot, reading
from episodes.events import all_events, log
from episodes.models import Capture, Episode
from grading.registry import find_task
from grading.task import AnyGoal
from pesterbox.conditions import DEFAULT
from pesterbox.errors import ApiError
from pesterbox.grades import ScreenKind
from pesterbox.messages import Moment, StartRequest
from sandbox_devices.device_goal import DeviceGoal, capture_name

AnyDeviceGoal = DeviceGoal[Any, Any]
MOMENTS: tuple[Moment, ...] = get_args(Moment)


def why_not(task: type[AnyGoal], backend: str) -> str | None:
    """Returns the reason that no device of this backend can grade the task."""
    if not issubclass(task, DeviceGoal):
        return "it has no device"
    if backend in task.real:
        return None
    return f"it needs {' or '.join(task.real)}" if task.real else "it declares no real backend"


def job_for(task_type: type[AnyGoal], backend: str, seed: int) -> Job[Any]:
    """It needs no database, so the machine that has the device can work it out."""
    if reason := why_not(task_type, backend):
        raise DeviceError(f"{task_type.id} can't be graded on {backend}: {reason}.")
    episode = Episode(seed_number=seed)
    task = cast(AnyDeviceGoal, task_type.planned(episode.seed))
    task.episode = episode
    return task.job_for(backend, task.starting_state())


def backend_of(request: StartRequest) -> str | None:
    return request.device.partition(":")[0] if request.device else request.backend


def screen_for(task: type[AnyGoal], request: StartRequest) -> ScreenKind:
    """Refuses a request for a real device that could not be graded."""
    field, backend = "device" if request.device else "backend", backend_of(request) or ""
    screen: ScreenKind = "own"
    if request.device:
        try:
            locate(request.device)
        except DeviceError as error:
            raise ApiError.invalid("device", str(error)) from None
        if backend != "adb":
            raise ApiError.invalid("device", f"the server can't drive {backend}; give `backend`, and upload snapshots")
        if request.tree and "browser" not in task.displays:
            raise ApiError.invalid("tree", "a real device gives only pixels")
        screen = "adb"
    if backend not in all_backends():
        raise ApiError.invalid(field, f"there is no real backend {backend!r}; choose from {', '.join(all_backends())}")
    if reason := why_not(task, backend):
        raise ApiError.invalid(field, f"{task.id} can't be graded on {backend}: {reason}")
    if "browser" in task.displays:
        screen = _browser_beside_device(task, request)
    settings = {"backend": backend, "screen": screen, "clock": "realtime", "interruptions": DEFAULT}
    for name, only in settings.items():
        if getattr(request, name) not in (None, only):
            raise ApiError.invalid(name, f"with this {field} it can only be {only!r}")
    return screen


def _browser_beside_device(task: type[AnyGoal], request: StartRequest) -> ScreenKind:
    if not request.device:
        reason = f"{task.id} takes no snapshots, as the server must give its phone keys and a clock; give `device`"
        raise ApiError.invalid("backend", reason)
    if request.screen not in (None, "window", "headless"):
        raise ApiError.invalid("screen", f"{task.id} has a browser beside the device, so it needs window or headless")
    return request.screen or task.default_screen(request.browser)


def first_page(task: AnyGoal, backend: str) -> str:
    if "browser" in task.displays:
        return task.first_page
    return cast(AnyDeviceGoal, task).real[backend].page or "files.local/"


def upload(episode: Episode, moment: str, content: bytes) -> None:
    if moment not in MOMENTS:
        raise ApiError.invalid("moment", f"{moment!r} is neither 'before' nor 'after'")
    if not episode.venue.takes_uploads:
        raise ApiError("no_uploads", "Only an episode that was started with a `backend` takes snapshots.", status=409)
    if stored := Capture.of(episode).filter(name=capture_name(moment)).first():
        if bytes(stored.content) == content:
            return
        raise ApiError("snapshot_stored", f"The episode already has another `{moment}` snapshot.", status=409)
    try:
        store(episode, moment, content)
    except DeviceError as error:
        raise ApiError("bad_snapshot", str(error)) from None


@transaction.atomic
def store(episode: Episode, moment: Moment, content: bytes) -> None:
    """Keeps it only if it can be read. The last one also logs the events that the two prove."""
    snapshot = Snapshot.unpack(content)
    if snapshot.backend != episode.backend:
        raise DeviceError(f"The snapshot is from {snapshot.backend!r}, and the episode is on {episode.backend}.")
    task = cast(AnyDeviceGoal, find_task(episode.task).of(episode))
    reader, job = task.reader, task.stored_job
    if moment == "before":
        if faults := reader.unready(reader.read(snapshot, job), job):
            raise DeviceError(f"The device was not set up for this task and seed: {'; '.join(faults)}.")
    else:
        before = task.snapshot("before")
        reader.read(snapshot, job, before)
        for proof in reader.proofs(before, snapshot, job):
            with reading(f"An event {proof.name}"):
                log(episode, all_events()[proof.name].model_validate(proof.payload), proof.time)
    Capture.of(episode).create(name=capture_name(moment), content=content)


def require_snapshots(episode: Episode) -> None:
    for moment in MOMENTS if episode.venue.takes_uploads else ():
        if not Capture.of(episode).filter(name=capture_name(moment)).exists():
            message = f"Upload the `{moment}` snapshot first, or give `error` to end the episode with no score."
            raise ApiError("snapshot_missing", message, status=409)


def require_steppable(episode: Episode) -> None:
    """Refuses steps, or an agent could end the episode before the last snapshot, and turn its score into a fault."""
    if episode.venue.takes_uploads:
        message = "This episode takes no steps. Act on the device, upload the `after` snapshot, and ask for the grade."
        raise ApiError("no_steps", message, status=409)
