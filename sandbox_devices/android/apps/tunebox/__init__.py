from sandbox_devices.android.apps.tunebox.music_player import MusicPlayer
from sandbox_devices.android.sdk import BLUETOOTH, App

APP = App(
    package="com.example.tunebox",
    label="Tunebox",
    icon="music",
    hue=330,
    main=MusicPlayer,
    permissions=["READ_MEDIA_AUDIO", "RECORD_AUDIO", *BLUETOOTH, "READ_CONTACTS", "POST_NOTIFICATIONS"],
)
