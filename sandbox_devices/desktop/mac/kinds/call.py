from sandbox_devices.desktop.mac.kinds.notification import Notification
from sandbox_devices.interrupting import Call


class MacCall(Call, Notification, name="mac-call"):
    hint = "Answer no call."
