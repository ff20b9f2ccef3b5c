from sandbox_devices.android.apps.glimmer.photo_feed import PhotoFeed
from sandbox_devices.android.sdk import LOCATION, MEDIA, App, Op

APP = App(
    package="com.example.glimmer",
    label="Glimmer",
    icon="sparkles",
    hue=345,
    main=PhotoFeed,
    permissions=["CAMERA", "RECORD_AUDIO", *MEDIA, "READ_CONTACTS", *LOCATION, "READ_SMS", "POST_NOTIFICATIONS"],
    special_access=[Op.OVERLAY],
)
