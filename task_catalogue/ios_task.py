from grading.task import P, Task
from sandbox_devices.ios.ios_goal import IPadGoal, IPhoneGoal


class IPhoneTask(IPhoneGoal[P], Task[P]):
    """This is the base of a task that is written whole, on the iPhone."""


class IPadTask(IPadGoal[P], Task[P]):
    """This is the base of a task that is written whole, on the iPad."""
