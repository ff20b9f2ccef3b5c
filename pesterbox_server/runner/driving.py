"""Starts an episode on a real device that the server drives."""

from dataclasses import replace
from typing import cast

from device_bridge.android.parts import AndroidJob
from device_bridge.errors import DeviceError
from episodes import hosts
from episodes.events import Event, log
from episodes.locking import with_episode
from episodes.models import Episode
from grading.registry import find_task
from pesterbox.actions import ScreenName
from pesterbox.errors import ApiError
from pesterbox.messages import StartRequest
from pesterbox_server.runner import real_devices
from pesterbox_server.runner.stepping import Stepper
from pesterbox_server.screens.adb import AdbDevice
from pesterbox_server.screens.controller import ControllerFault


class SetUpPlanned(Event, name="device.set_up"):
    device: str
    changes: list[str]


async def take_device(stepper: Stepper, name: ScreenName, episode: Episode, request: StartRequest) -> None:
    """Sets the device up, stores its first snapshot and gives it to the stepper. A failure is the episode's error."""
    device, changes = request.device or "", list[str]()
    try:
        job = await with_episode(episode.id, _job)
        stepper.screens[name] = controller = AdbDevice(name, device.partition(":")[2], job).claim()
        try:
            before = await controller.set_up(allow_physical=request.allow_physical, announce=changes.append)
        finally:
            await with_episode(episode.id, log, SetUpPlanned(device=device, changes=changes))
        await with_episode(episode.id, real_devices.store, "before", before)
    except Exception as error:
        await stepper.fail(str(error))
        if isinstance(error, DeviceError | ControllerFault):
            raise ApiError("device_failed", str(error), status=503) from error
        raise


def _job(episode: Episode) -> AndroidJob:
    task = cast(real_devices.AnyDeviceGoal, find_task(episode.task).of(episode))
    return replace(task.stored_job, url=hosts.entry_url(episode), secrets=task.secrets())
