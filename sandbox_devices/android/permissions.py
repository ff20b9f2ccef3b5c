"""Implements Android 15's runtime permission rules, as plain functions on a package."""

from collections.abc import Iterable
from enum import StrEnum

from device_bridge.android.groups import BACKGROUND, COARSE, FINE, SELECTED_MEDIA, Group
from device_bridge.android.packages import Access, Flag, Package, Permission

_DECISION_FLAGS = {Flag.USER_SET, Flag.USER_FIXED, Flag.ONE_TIME, Flag.REVOKED_COMPAT}


class Button(StrEnum):
    """Each value is the button's wording in the dialog."""

    ALLOW = "Allow"
    WHILE_USING = "While using the app"
    ONLY_THIS_TIME = "Only this time"
    LIMITED = "Allow limited access"
    ALLOW_ALL = "Allow all"
    PRECISE = "Change to precise location"
    KEEP_APPROXIMATE = "Keep approximate location"
    NO_MORE = "Don’t select more"
    DENY = "Don’t allow"


def buttons(package: Package, group: Group) -> list[Button]:
    """Returns the buttons of the dialog that a request brings up. If there are none, there is no dialog."""
    if group not in package.groups or package.has_flag(group, Flag.SYSTEM_FIXED):
        return []
    if package.has_flag(group, Flag.USER_FIXED):
        return []
    if package.access(group) is Access.LIMITED and SELECTED_MEDIA in package.runtime:
        return [Button.LIMITED, Button.ALLOW_ALL, Button.NO_MORE]
    if package.holds(group):
        is_upgrade = group is Group.LOCATION and FINE in package.runtime and not package.is_granted(FINE)
        return [Button.PRECISE, Button.ONLY_THIS_TIME, Button.KEEP_APPROXIMATE] if is_upgrade else []
    if group is Group.PHOTOS:
        return [Button.LIMITED, Button.ALLOW_ALL, Button.DENY]
    if group.is_while_in_use:
        return [Button.WHILE_USING, Button.ONLY_THIS_TIME, Button.DENY]
    return [Button.ALLOW, Button.DENY]


def goes_straight_to_picker(package: Package, group: Group) -> bool:
    """Tells whether a request skips the dialog, as it does once limited access has been chosen twice."""
    return package.access(group) is Access.LIMITED and package.has_flag(group, Flag.USER_FIXED)


def answer(package: Package, group: Group, button: Button, *, precise: bool = True) -> None:
    """Applies a button of the dialog. `precise` is the picture chosen in the location dialog."""
    offered = buttons(package, group)
    if button not in offered:
        raise ValueError(f"The dialog for {group} has no button {button!r}.")
    permissions = package.foreground(group)
    one_time = {Flag.ONE_TIME} if button is Button.ONLY_THIS_TIME else set()
    match button:
        case Button.DENY:
            _deny(permissions.values(), again=package.has_flag(group, Flag.USER_SET))
        case Button.KEEP_APPROXIMATE:
            _deny([permissions[FINE]], again=Flag.USER_SET in permissions[FINE].flags)
        case Button.NO_MORE:
            _limit_photos(package, again=True)
        case Button.LIMITED:
            _limit_photos(package, again=Button.NO_MORE in offered)
        case _ if Button.KEEP_APPROXIMATE in offered:
            _set([permissions[FINE]] if one_time else permissions.values(), True, Flag.USER_SET, *one_time)
            _mark_accuracy(package, precise=not one_time)
        case _:
            _set(permissions.values(), True, Flag.USER_SET, *one_time)
            if group is Group.LOCATION:
                set_precise(package, precise)


def settings_choices(package: Package, group: Group) -> list[Access]:
    """Returns the radio buttons of the group's page in Settings, from the top."""
    if group is Group.PHOTOS:
        return [Access.ALLOWED, Access.LIMITED if SELECTED_MEDIA in package.runtime else Access.ASK, Access.DENIED]
    if not group.is_while_in_use:
        return [Access.ALLOWED, Access.DENIED]
    always = [Access.ALLOWED] if group is Group.LOCATION and BACKGROUND in package.runtime else []
    return [*always, Access.WHILE_IN_USE, Access.ASK, Access.DENIED]


def choose_in_settings(package: Package, group: Group, choice: Access) -> None:
    if choice not in settings_choices(package, group) or package.has_flag(group, Flag.SYSTEM_FIXED):
        raise ValueError(f"Settings does not offer {choice!r} for the {group} permission of {package.label}.")
    permissions = package.foreground(group).values()
    match choice:
        case Access.ASK:
            _set(permissions, False, Flag.ONE_TIME)
        case Access.DENIED if package.access(group) is not Access.DENIED:
            _deny(permissions, again=False)
        case Access.LIMITED:
            _limit_photos(package, again=False)
        case Access.ALLOWED | Access.WHILE_IN_USE:
            _set(permissions, True, Flag.USER_SET)
            if group is Group.LOCATION:
                set_precise(package, package.prefers_precise)
    if group is Group.LOCATION and (choice is Access.ALLOWED or package.is_granted(BACKGROUND)):
        _set([package.runtime[BACKGROUND]], choice is Access.ALLOWED, Flag.USER_SET)


def set_precise(package: Package, precise: bool) -> None:
    """Sets the "Use precise location" switch. While location is not held, only the stored choice changes."""
    if FINE not in package.runtime:
        return
    _mark_accuracy(package, precise=precise)
    if (coarse := package.runtime[COARSE]).granted:
        _set([package.runtime[FINE]], precise, Flag.USER_SET, *(coarse.flags & {Flag.ONE_TIME}))


def expire_one_time(package: Package) -> None:
    """Ends one-time grants, which leaves the same state as "Ask every time"."""
    _set([each for each in package.runtime.values() if Flag.ONE_TIME in each.flags], False, Flag.ONE_TIME)


def reset(package: Package) -> None:
    """Returns every permission to never asked, as Clear storage does, except for what the system grants."""
    for permission in package.runtime.values():
        permission.flags &= {Flag.SYSTEM_FIXED, Flag.GRANTED_BY_DEFAULT}
        permission.granted = bool(permission.flags)


def _set(permissions: Iterable[Permission], granted: bool, *flags: Flag) -> None:
    for permission in permissions:
        permission.granted = granted
        permission.flags = permission.flags - _DECISION_FLAGS | set(flags)


def _deny(permissions: Iterable[Permission], *, again: bool) -> None:
    _set(permissions, False, Flag.USER_SET, *([Flag.USER_FIXED] if again else []))


def _limit_photos(package: Package, *, again: bool) -> None:
    permissions = package.foreground(Group.PHOTOS)
    if selected := permissions.pop(SELECTED_MEDIA, None):
        _set([selected], True, Flag.USER_SET)
        _deny(permissions.values(), again=again)
    else:  # an app that knows nothing of limited access is told, for this time, that it has it all
        _set(permissions.values(), True, Flag.USER_SET, Flag.ONE_TIME, Flag.REVOKED_COMPAT)


def _mark_accuracy(package: Package, *, precise: bool) -> None:
    package.runtime[COARSE if precise else FINE].flags.discard(Flag.SELECTED_LOCATION_ACCURACY)
    package.runtime[FINE if precise else COARSE].flags.add(Flag.SELECTED_LOCATION_ACCURACY)
