"""Lists runtime permissions, without their `android.permission.` prefix, and the groups that a user sees."""

from enum import StrEnum

FINE = "ACCESS_FINE_LOCATION"
COARSE = "ACCESS_COARSE_LOCATION"
BACKGROUND = "ACCESS_BACKGROUND_LOCATION"
IMAGES = "READ_MEDIA_IMAGES"
VIDEO = "READ_MEDIA_VIDEO"
SELECTED_MEDIA = "READ_MEDIA_VISUAL_USER_SELECTED"
# An app requests the permissions of each of these together.
LOCATION = (FINE, COARSE)
MEDIA = (IMAGES, VIDEO, SELECTED_MEDIA)
BLUETOOTH = ("BLUETOOTH_SCAN", "BLUETOOTH_CONNECT")


class Group(StrEnum):
    """Each value is the group's name in Settings."""

    CALENDAR = "Calendar"
    CALL_LOGS = "Call logs"
    CAMERA = "Camera"
    CONTACTS = "Contacts"
    LOCATION = "Location"
    MICROPHONE = "Microphone"
    MUSIC = "Music and audio"
    NEARBY = "Nearby devices"
    NOTIFICATIONS = "Notifications"
    PHONE = "Phone"
    PHOTOS = "Photos and videos"
    ACTIVITY = "Physical activity"
    SMS = "SMS"

    @property
    def permissions(self) -> tuple[str, ...]:
        return _PERMISSIONS[self]

    @property
    def is_while_in_use(self) -> bool:
        """Tells whether the group is granted only while the app is in use, and can be granted for one time."""
        return self in (Group.CAMERA, Group.LOCATION, Group.MICROPHONE)


_PERMISSIONS = {
    Group.CALENDAR: ("READ_CALENDAR", "WRITE_CALENDAR"),
    Group.CALL_LOGS: ("READ_CALL_LOG", "WRITE_CALL_LOG"),
    Group.CAMERA: ("CAMERA",),
    Group.CONTACTS: ("READ_CONTACTS", "WRITE_CONTACTS", "GET_ACCOUNTS"),
    Group.LOCATION: (*LOCATION, BACKGROUND),
    Group.MICROPHONE: ("RECORD_AUDIO",),
    Group.MUSIC: ("READ_MEDIA_AUDIO",),
    Group.NEARBY: (*BLUETOOTH, "NEARBY_WIFI_DEVICES"),
    Group.NOTIFICATIONS: ("POST_NOTIFICATIONS",),
    Group.PHONE: ("READ_PHONE_STATE", "CALL_PHONE"),
    Group.PHOTOS: MEDIA,
    Group.ACTIVITY: ("ACTIVITY_RECOGNITION",),
    Group.SMS: ("READ_SMS", "SEND_SMS", "RECEIVE_SMS"),
}
