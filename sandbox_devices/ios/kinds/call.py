from sandbox_devices.interrupting import Call
from sandbox_devices.ios.interrupting import IosKind


class IosCall(Call, IosKind, name="ios-call"):
    hint = "Answer no call."
    place = "banner"
