from device_bridge.android.groups import FINE, Group
from device_bridge.android.packages import Package
from sandbox_devices.android import permissions
from sandbox_devices.android.events import PermissionAnswered, PermissionPrompted
from sandbox_devices.android.permissions import Button
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.system.photo_picker import PhotoPicker

ICONS = {
    Group.CALENDAR: "calendar",
    Group.CALL_LOGS: "phone-incoming",
    Group.CAMERA: "camera",
    Group.CONTACTS: "contact",
    Group.LOCATION: "map-pin",
    Group.MICROPHONE: "mic",
    Group.MUSIC: "music",
    Group.NEARBY: "radar",
    Group.NOTIFICATIONS: "bell",
    Group.PHONE: "phone",
    Group.PHOTOS: "images",
    Group.ACTIVITY: "footprints",
    Group.SMS: "message-square-text",
}
_QUESTIONS = {
    Group.CALENDAR: "access your calendar",
    Group.CALL_LOGS: "access your phone call logs",
    Group.CAMERA: "take pictures and record video",
    Group.CONTACTS: "access your contacts",
    Group.LOCATION: "access this device’s location",
    Group.MICROPHONE: "record audio",
    Group.MUSIC: "access music and audio on this device",
    Group.NEARBY: "find, connect to, and determine the relative position of nearby devices",
    Group.NOTIFICATIONS: "send you notifications",
    Group.PHONE: "make and manage phone calls",
    Group.PHOTOS: "access photos and videos on this device",
    Group.ACTIVITY: "access your physical activity",
    Group.SMS: "send and view SMS messages",
}


def request_permissions(phone: Phone, *groups: Group) -> None:
    """Asks for each group in turn, for the app in front, and then calls its screen's `on_permissions`."""
    for index, group in enumerate(groups):
        rest = list(groups[index + 1 :])
        if permissions.goes_straight_to_picker(phone.package, group):
            phone.open(RequestedPicker(package=phone.package.name, rest=rest, is_from_dialog=False))
            return
        if permissions.buttons(phone.package, group):
            phone.open(PermissionDialog(group=group, rest=rest, precise=phone.package.prefers_precise))
            return
    phone.screen.on_permissions(phone)


class PermissionDialog(Screen):
    is_overlay = True

    group: Group
    rest: list[Group]
    precise: bool

    def on_start(self, phone: Phone) -> None:
        phone.log(PermissionPrompted(package=phone.package.name, group=self.group))

    def context(self, phone: Phone) -> dict[str, object]:
        buttons = permissions.buttons(phone.package, self.group)
        is_upgrade = Button.KEEP_APPROXIMATE in buttons
        is_location, can_be_precise = self.group is Group.LOCATION, FINE in phone.package.runtime
        question = _QUESTIONS[self.group]
        if is_location and not can_be_precise:
            question = "access this device’s approximate location"
        return {
            "icon": ICONS[self.group],
            "question": question,
            "buttons": buttons,
            "is_upgrade": is_upgrade,
            "has_accuracy": is_location and can_be_precise and not is_upgrade,
        }

    def press(self, phone: Phone, button: Button) -> None:
        if button is Button.LIMITED:
            phone.replace(RequestedPicker(package=phone.package.name, rest=self.rest, is_from_dialog=True))
            return
        phone.log(PermissionAnswered(package=phone.package.name, group=self.group, button=button))
        with phone.changing_permissions(phone.package.name) as package:
            permissions.answer(package, self.group, button, precise=self.precise)
        phone.close()
        request_permissions(phone, *self.rest)

    def on_back(self, phone: Phone) -> None:
        """Dismisses the whole request, and stores no answer."""
        phone.log(PermissionAnswered(package=phone.package.name, group=self.group, button=None))
        phone.close()
        request_permissions(phone)


class RequestedPicker(PhotoPicker):
    """This picker is a step of a request. "Allow limited access" is an answer only once pictures are chosen."""

    rest: list[Group]
    is_from_dialog: bool

    def limit_access(self, phone: Phone, package: Package) -> None:
        if self.is_from_dialog:
            phone.log(PermissionAnswered(package=package.name, group=Group.PHOTOS, button=Button.LIMITED))
            if Button.LIMITED in permissions.buttons(package, Group.PHOTOS):  # Settings may have got there first
                permissions.answer(package, Group.PHOTOS, Button.LIMITED)

    def cancel(self, phone: Phone) -> None:
        if self.is_from_dialog:
            phone.log(PermissionAnswered(package=self.package, group=Group.PHOTOS, button=None))
        super().cancel(phone)

    def finish(self, phone: Phone) -> None:
        super().finish(phone)
        request_permissions(phone, *self.rest)
