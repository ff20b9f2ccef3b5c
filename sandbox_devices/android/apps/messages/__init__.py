from sandbox_devices.android.apps.messages.screens import ThreadList
from sandbox_devices.android.apps.messages.threads import seeded_threads
from sandbox_devices.android.sdk import AndroidState, App, Group, Op, Seed

EXCHANGES = (
    ("Are we still on for Thursday?", "Yes, 7 at the usual place", "Lovely, I’ll book"),
    ("Your parcel came here by mistake", "Thanks! I’ll knock after work"),
    ("Train’s late again. Start without me",),
    ("Did I leave my scarf at yours?", "Green one? It’s on the hook", "That’s it, phew"),
    ("Can I borrow the ladder this weekend?", "Of course, side gate is open"),
)


def install(state: AndroidState, seed: Seed) -> None:
    state.packages[APP.package].write(seeded_threads(seed, APP.package, state.contacts, EXCHANGES))


APP = App(
    package="com.android.messaging",
    label="Messages",
    icon="message-square",
    hue=235,
    main=ThreadList,
    permissions=["READ_CONTACTS", "READ_SMS", "SEND_SMS", "READ_PHONE_STATE", "POST_NOTIFICATIONS"],
    is_system=True,
    granted_by_default=[Group.CONTACTS, Group.SMS],
    install=install,
    special_access=[Op.OVERLAY, Op.INSTALL_PACKAGES],
)
