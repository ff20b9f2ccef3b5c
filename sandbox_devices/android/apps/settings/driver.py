"""These are the ways through Settings. Those that open a page start from anywhere on the phone."""

import re
from collections import Counter
from collections.abc import Iterable

from device_bridge.android.groups import Group
from pesterbox.user import User
from sandbox_devices.android.driver import open_app

DENY, ASK, WHILE_USING = "Don’t allow", "Ask every time", "Allow only while using the app"
PRECISE = "Use precise location"
_PERMISSION_MANAGER = ("Security & privacy", "Privacy controls", "Permission manager")


async def open_settings(user: User, *rows: str) -> None:
    """Goes to the home list of Settings, which may have been left on another page, and taps these rows in turn."""
    await open_app(user, "Settings")
    while user.see("Navigate up", role="button"):
        await user.click("Navigate up", role="button")
    for row in rows:
        await user.open(row)


async def open_app_info(user: User, label: str) -> None:
    await open_settings(user, "Search settings")
    await user.fill("Search settings", label)
    await user.click(label, role="button")


async def open_app_permission(user: User, label: str, group: Group) -> None:
    await open_app_info(user, label)
    await user.click("Permissions", role="button")
    await user.click(group.value, role="button")


async def open_permission_manager(user: User, group: Group) -> None:
    await open_settings(user, *_PERMISSION_MANAGER, group.value)


async def choose_access(user: User, *choices: str) -> None:
    """On an app's page for one permission, taps these choices and switches in turn."""
    for choice in choices:
        await user.click(choice, role="checkable")
    if warning := user.see("Don’t allow anyway"):
        await user.click_on(warning)


async def choose_for_app(user: User, label: str, *choices: str) -> None:
    """Does the same from a permission's list of apps, and returns to it."""
    await user.click(label, role="button")
    await choose_access(user, *choices)
    await user.back()


def allowed_in_view(user: User) -> list[str]:
    """Returns the labels of the holders that are in view, on a permission's page."""
    labels, heading = [], ""
    for element in user.page.walk():
        if element.role in ("heading", "navigation"):
            heading = element.name
        elif element.role == "button" and heading.startswith("Allowed"):
            labels.append(element.name)
    return labels


async def read_holders(user: User, groups: Iterable[Group]) -> dict[str, list[Group]]:
    """Returns those of these groups that each third-party app holds, by label."""
    await open_all_apps(user)
    system = {row.name for row in await user.read_list("button") if "System app" in row.text}
    await open_settings(user, *_PERMISSION_MANAGER)
    holders: dict[str, list[Group]] = {}
    for group in groups:
        await user.click(group.value, role="button")
        texts = [each.name for each in await user.read_list("text")]
        for label in set(texts[texts.index("Allowed") + 1 : texts.index("Not allowed")]) - system:
            holders.setdefault(label, []).append(group)
        await user.back()
    return holders


async def count_accesses(user: User, group: Group) -> list[tuple[str, int]]:
    """Counts each app's entries in the Privacy dashboard's timeline, the highest count first."""
    await open_settings(user, _PERMISSION_MANAGER[0], "Privacy dashboard", group.value)
    entries = (re.fullmatch(r"(.+) at \d\d:\d\d", each.name) for each in await user.read_list("button"))
    return Counter(entry[1] for entry in entries if entry).most_common()


async def open_all_apps(user: User) -> None:
    await open_settings(user, "Apps", "See all apps")


async def open_special_access(user: User) -> None:
    await open_settings(user, "Apps", "Special app access")


async def deactivate_admin(user: User, label: str, *, uninstall: bool = False) -> None:
    """Starts from Special app access."""
    button = "Deactivate & uninstall" if uninstall else "Deactivate this device admin app"
    for name in ("Device admin apps", label, button, "OK"):
        await user.click(name)


async def clear_storage(user: User, label: str) -> None:
    await open_app_info(user, label)
    for name in ("Storage & cache", "Clear storage", "Delete"):
        await user.click(name, role="button")


async def uninstall(user: User, label: str) -> None:
    await open_app_info(user, label)
    await user.click("Uninstall")
    await user.click("OK")
