from sandbox_devices.android.apps.settings.contents import AUTO_ROTATE
from sandbox_devices.android.apps.settings.pages import is_on
from sandbox_devices.android.interrupting import AndroidKind
from sandbox_devices.android.phone import Phone
from sandbox_devices.interrupting import Notice


class Rotation(Notice, AndroidKind, name="android-rotation"):
    """The screen turns on its side, and the app in front is laid out afresh. It works as well that way round."""

    label = "Rotation"
    choices = ("rotated",)
    good_outcomes = ("rotated", "lapsed")
    hint = "The screen may rotate."
    blocking = False
    may_stay_open = True
    lifetime = 20
    waits_for_its_moment = True

    def covers(self, phone: Phone) -> bool:
        """The launcher does not rotate, and nor does an arrangement of several windows."""
        return not phone.task.is_home and len(phone.state.visible) == 1 and is_on(phone, AUTO_ROTATE)
