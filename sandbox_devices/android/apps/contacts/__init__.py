from sandbox_devices.android.apps.contacts.screens import ContactList
from sandbox_devices.android.sdk import App, Group

APP = App(
    package="com.android.contacts",
    label="Contacts",
    icon="user-round",
    hue=250,
    main=ContactList,
    permissions=["READ_CONTACTS", "POST_NOTIFICATIONS"],
    is_system=True,
    system_fixed=[Group.CONTACTS],
)
