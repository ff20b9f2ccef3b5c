from sandbox_devices.interrupting import Lock
from sandbox_devices.ios.interrupting import IosKind


class IosLock(Lock, IosKind, name="ios-lock"):
    hint = "The screen may lock; it has no passcode."
