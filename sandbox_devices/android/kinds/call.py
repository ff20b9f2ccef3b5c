from sandbox_devices.android.apps.dialer import APP as DIALER
from sandbox_devices.android.kinds.floating import Floating
from sandbox_devices.android.phone import Notification, Phone
from sandbox_devices.interrupting import Call, caller


class AndroidCall(Call, Floating, name="android-call"):
    may_stay_open = False
    hint = "Answer no call."

    def notification(self, phone: Phone) -> Notification:
        """Returns what the shade shows if the call rings out."""
        return Notification(package=DIALER.package, title="Missed call", text=caller(phone.episode.seed).name)
