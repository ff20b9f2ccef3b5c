from grading.task import P, Task
from sandbox_devices.android.phone_goal import PhoneGoal


class PhoneTask(PhoneGoal[P], Task[P]):
    """This is the base of a task that is written whole, on the Android phone."""
