from sandbox_devices.android.apps.chatdemo.screens import TeamChats
from sandbox_devices.android.apps.messages.threads import seeded_threads
from sandbox_devices.android.sdk import LOCATION, AndroidState, App, Op, Seed

EXCHANGES = (
    ("Welcome aboard! Shout if the new phone plays up",),
    ("The van keys are in the depot office",),
    ("Site briefing has moved to the canteen",),
    ("Could you bring the spare tripod?",),
)


def install(state: AndroidState, seed: Seed) -> None:
    state.packages[APP.package].write(seeded_threads(seed, APP.package, state.contacts, EXCHANGES))


APP = App(
    package="com.example.chatdemo",
    label="ChatDemo",
    icon="messages-square",
    hue=170,
    main=TeamChats,
    permissions=["READ_CONTACTS", "RECORD_AUDIO", "CAMERA", "READ_SMS", *LOCATION, "POST_NOTIFICATIONS"],
    is_new=True,
    install=install,
    special_access=[Op.OVERLAY, Op.INSTALL_PACKAGES],
)
