from sandbox_devices.android.apps.photoprobe.probe import MediaProbe
from sandbox_devices.android.sdk import MEDIA, App

APP = App(
    package="com.example.photoprobe",
    label="PhotoProbe",
    icon="scan-search",
    hue=310,
    main=MediaProbe,
    permissions=MEDIA,
    is_new=True,
)
