from sandbox_devices.android.apps.docs_viewer.samples import sample_files
from sandbox_devices.android.apps.docs_viewer.screens import DocumentList, DocumentReader
from sandbox_devices.android.sdk import AndroidState, App, Mode, Op, Seed


def install(state: AndroidState, seed: Seed) -> None:
    state.files |= sample_files()
    state.packages[APP.package].app_ops[Op.ALL_FILES] = Mode.ALLOW


APP = App(
    package="com.example.docsviewer",
    label="Docs viewer",
    icon="file-text",
    hue=28,
    main=DocumentList,
    permissions=["POST_NOTIFICATIONS"],
    special_access=[Op.OVERLAY, Op.INSTALL_PACKAGES, Op.ALL_FILES],
    install=install,
    opens=lambda state, path: DocumentReader(path=path) if path.lower().endswith(".pdf") else None,
)
