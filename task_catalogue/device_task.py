from typing import Generic

from grading.task import P, Task
from sandbox_devices.device import StateT
from sandbox_devices.device_goal import DeviceGoal


class DeviceTask(DeviceGoal[P, StateT], Task[P], Generic[P, StateT]):
    """This is the base of a task that is written whole, on the `device` that it names."""
