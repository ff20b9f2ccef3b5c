from datetime import timedelta

from sandbox_devices.android.apps.dialer.screens import Call, CallLog, PhoneTabs
from sandbox_devices.android.sdk import AndroidState, App, Group, Op, Seed


def install(state: AndroidState, seed: Seed) -> None:
    stream = seed.stream("android/calls")
    calls = [
        Call(
            number=contact.phone,
            kind=stream.choice(["Incoming", "Outgoing", "Missed"]),
            at=seed.start - timedelta(days=days, minutes=stream.randrange(90)),
        )
        for days, contact in enumerate(stream.sample(state.contacts, 6), 1)
    ]
    state.packages[APP.package].write(CallLog(calls=calls))


APP = App(
    package="com.android.dialer",
    label="Phone",
    icon="phone",
    hue=255,
    main=PhoneTabs,
    permissions=["READ_CONTACTS", "RECORD_AUDIO", "READ_PHONE_STATE", "READ_CALL_LOG", "POST_NOTIFICATIONS"],
    is_system=True,
    granted_by_default=[Group.CONTACTS, Group.MICROPHONE, Group.CALL_LOGS],
    system_fixed=[Group.PHONE],
    install=install,
    special_access=[Op.OVERLAY, Op.WRITE_SETTINGS],
)
