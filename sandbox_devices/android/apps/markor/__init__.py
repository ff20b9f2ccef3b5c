from sandbox_devices.android.apps.markor import notebook
from sandbox_devices.android.apps.markor.screens import MarkorEditor, MarkorFiles
from sandbox_devices.android.sdk import AndroidState, App, Op


def opens(state: AndroidState, path: str) -> MarkorEditor | None:
    name = path.removeprefix(notebook.FOLDER)
    text = notebook.read(state, name) if state.packages[APP.package].allows(Op.ALL_FILES) else None
    return None if text is None else MarkorEditor(name=name, text=text)


APP = App(
    package=notebook.MARKOR,
    label="Markor",
    icon="notebook-pen",
    hue=20,
    main=MarkorFiles,
    permissions=["POST_NOTIFICATIONS"],
    special_access=[Op.INSTALL_PACKAGES, Op.ALL_FILES],
    install=notebook.install,
    opens=opens,
)
