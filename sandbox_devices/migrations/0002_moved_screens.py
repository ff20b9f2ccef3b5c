"""A session names its open screens by module. Some have moved, and two have lost a field."""

from typing import Any

from django.db import migrations

DESKTOP, IOS = "sandbox_devices.desktop.apps", "sandbox_devices.ios.apps"
MOVED = {
    f"{DESKTOP}.folders.FileManager": (f"{DESKTOP}.file_manager.FileManager", None),
    f"{IOS}.organisers.ReminderList": (f"{IOS}.organisers.reminders.ReminderList", None),
    f"{IOS}.messages.Conversation": (f"{IOS}.messages.Conversation", "opening"),
    # A card now shows a contact of the device's state, and a stored device has none, so it goes back to the list.
    f"{IOS}.contacts.Card": (f"{IOS}.contacts.ContactList", "who"),
}


def migrated(stored: Any) -> Any:
    if isinstance(stored, list):
        return [migrated(each) for each in stored]
    if not isinstance(stored, dict):
        return stored
    if isinstance(name := stored.get("screen"), str) and name in MOVED:
        screen, dropped = MOVED[name]
        stored = {"screen": screen, "state": {key: each for key, each in stored["state"].items() if key != dropped}}
    return {key: migrated(each) for key, each in stored.items()}


def move_screens(apps: Any, schema_editor: Any) -> None:
    devices = apps.get_model("sandbox_devices", "StoredDevice")._default_manager
    for key, session in devices.values_list("pk", "session").iterator():
        if (moved := migrated(session)) != session:
            devices.filter(pk=key).update(session=moved)


class Migration(migrations.Migration):
    dependencies = [("sandbox_devices", "0001_initial")]

    operations = [migrations.RunPython(move_screens, migrations.RunPython.noop)]
