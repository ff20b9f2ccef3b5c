from sandbox_devices.android.apps.vlc import videos
from sandbox_devices.android.apps.vlc.library import VideoLibrary
from sandbox_devices.android.apps.vlc.player import VLC, player_for
from sandbox_devices.android.sdk import App

APP = App(
    package=VLC,
    label="VLC",
    icon="circle-play",
    hue=60,
    main=VideoLibrary,
    permissions=["POST_NOTIFICATIONS"],
    install=videos.install,
    opens=player_for,
)
