"""The ways through Settings, for solutions. Each starts from anywhere on the phone."""

from device_bridge.android.groups import Group
from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def open_settings(user: User, *rows: str) -> None:
    """Goes to the home list of Settings, which may have been left on another page, and taps these rows in turn."""
    await open_app(user, "Settings")
    while user.see("Navigate up", role="button"):
        await user.click("Navigate up", role="button")
    for row in rows:
        await user.click(row, role="button")


async def open_app_info(user: User, label: str) -> None:
    await open_settings(user, "Search settings")
    await user.fill("Search settings", label)
    await user.click(label, role="button")


async def open_app_permission(user: User, label: str, group: Group) -> None:
    await open_app_info(user, label)
    await user.click("Permissions", role="button")
    await user.click(group.value, role="button")


async def open_permission_manager(user: User, group: Group) -> None:
    await open_settings(user, "Security & privacy", "Privacy controls", "Permission manager", group.value)
