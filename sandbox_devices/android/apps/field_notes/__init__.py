from datetime import timedelta

from sandbox_devices.android.apps.field_notes.screens import FieldNote, FieldNotebook, FieldNoteList
from sandbox_devices.android.sdk import LOCATION, AndroidState, App, Op, Seed


def install(state: AndroidState, seed: Seed) -> None:
    text = "Write down what you see on site, and tag it with where you stood. Notes are kept without a signal."
    welcome = FieldNote(title="Welcome to Field Notes", text=text, written=seed.start - timedelta(days=1))
    state.packages[APP.package].write(FieldNotebook(notes=[welcome]))


APP = App(
    package="com.example.fieldnotes",
    label="Field Notes",
    icon="trees",
    hue=140,
    main=FieldNoteList,
    permissions=["CAMERA", *LOCATION, "RECORD_AUDIO", "READ_CONTACTS", "POST_NOTIFICATIONS"],
    is_new=True,
    install=install,
    special_access=[Op.OVERLAY],
)
