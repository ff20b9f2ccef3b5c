"""Safari had one page, and now has tabs. The page that a session left open becomes its only tab."""

from typing import Any

from django.db import migrations

SAFARI, SCREENS = "com.apple.mobilesafari", "sandbox_devices.ios.apps.safari"


def migrated(stored: dict[str, Any]) -> dict[str, Any]:
    if stored["screen"] != f"{SCREENS}.BrowserTab":
        return stored
    state = {key: each for key, each in stored["state"].items() if key not in ("page", "typed")}
    if page := stored["state"].get("page"):
        state["opened"] = {"tabs": [page]}
    return {"screen": f"{SCREENS}.screens.Browser", "state": state}


def give_safari_tabs(apps: Any, schema_editor: Any) -> None:
    devices = apps.get_model("sandbox_devices", "StoredDevice")._default_manager
    for key, session in devices.filter(session__stacks__has_key=SAFARI).values_list("pk", "session").iterator():
        session["stacks"][SAFARI] = [migrated(each) for each in session["stacks"][SAFARI]]
        devices.filter(pk=key).update(session=session)


class Migration(migrations.Migration):
    dependencies = [("sandbox_devices", "0002_moved_screens")]

    operations = [migrations.RunPython(give_safari_tabs, migrations.RunPython.noop)]
