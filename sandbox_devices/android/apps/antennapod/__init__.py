from sandbox_devices.android.apps.antennapod.podcast_queue import PodcastQueue
from sandbox_devices.android.sdk import BLUETOOTH, App

APP = App(
    package="de.danoeh.antennapod",
    label="AntennaPod",
    icon="podcast",
    hue=245,
    main=PodcastQueue,
    permissions=["POST_NOTIFICATIONS", *BLUETOOTH],
)
