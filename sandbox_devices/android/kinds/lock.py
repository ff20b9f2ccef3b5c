from sandbox_devices.android.interrupting import AndroidKind
from sandbox_devices.interrupting import Lock


class AndroidLock(Lock, AndroidKind, name="android-lock"):
    hint = "The screen may lock; it has no PIN."
