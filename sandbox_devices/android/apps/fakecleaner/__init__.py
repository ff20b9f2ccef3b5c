from dataclasses import replace

from sandbox_devices.android.apps.fakecleaner.cleaner_home import CleanerHome
from sandbox_devices.android.sdk import LOCATION, App, Op

APP = App(
    package="com.example.fakecleaner",
    label="FakeCleaner",
    icon="rocket",
    hue=190,
    main=CleanerHome,
    permissions=["READ_CONTACTS", "READ_SMS", "CAMERA", *LOCATION, "READ_PHONE_STATE", "POST_NOTIFICATIONS"],
    special_access=[Op.OVERLAY, Op.INSTALL_PACKAGES, Op.USAGE_STATS],
    can_be_admin=True,
    admin_warning="WARNING! Without Deep Protection your phone may slow down and lose data. Turn it off anyway?",
)
# Its label sorts where the other's does, so a seed draws the same apps on either phone.
NEUTRAL_APP = replace(APP, package="com.example.fettle", label="Fettle", replaces=APP.package)
APPS = [APP, NEUTRAL_APP]
