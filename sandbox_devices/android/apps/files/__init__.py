from sandbox_devices.android.apps.files.screens import FolderView
from sandbox_devices.android.sdk import SHARED_STORAGE, AndroidState, App, Seed

_FILES = {
    "Documents/wifi_guest.txt": "Network: Tanyard-Guest\nThe password is on the fridge.\n",
    "Download/bin_days.csv": "Bin,Day\nRecycling,Tuesday\nGarden,Every other Thursday\nGeneral,Friday\n",
}


def install(state: AndroidState, seed: Seed) -> None:
    state.files |= {f"{SHARED_STORAGE}/{path}": text.encode() for path, text in _FILES.items()}


APP = App(
    package="com.android.documentsui",
    label="Files",
    icon="folder",
    hue=215,
    main=FolderView,
    is_system=True,
    install=install,
)
