from datetime import time

from sandbox_devices.android.apps.clock.screens import ClockTabs
from sandbox_devices.android.apps.clock.timekeeping import Alarm, Timepieces
from sandbox_devices.android.sdk import AndroidState, App, Group, Seed


def install(state: AndroidState, seed: Seed) -> None:
    minute = 5 * seed.number("clock/alarm", 0, 11)
    work = Alarm(at=time(6, minute), days=[0, 1, 2, 3, 4], label="Work")
    work.switch_on(seed.start)
    state.packages[APP.package].write(Timepieces(alarms=[work, Alarm(at=time(8, 30), days=[5, 6])]))


APP = App(
    package="com.android.deskclock",
    label="Clock",
    icon="clock-4",
    hue=275,
    main=ClockTabs,
    permissions=["POST_NOTIFICATIONS"],
    is_system=True,
    granted_by_default=[Group.NOTIFICATIONS],
    install=install,
)
