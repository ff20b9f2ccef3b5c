"""Validates names in shared storage, which ignores case. A folder's path ends in a slash."""

import re

from device_bridge.android.state import AndroidState

MAX_NAME_LENGTH = 100


def name_error(state: AndroidState, folder: str, name: str, *, renaming: str = "") -> str:
    """Returns why a file can't have this name, or "" if it can."""
    if not name.strip("."):
        return "Enter a name"
    if re.search(r'[\\/:*?"<>|]', name) or not name.isprintable():
        return 'A name can’t contain \\ / : * ? " < > |'
    if len(name) > MAX_NAME_LENGTH:
        return "That name is too long"
    taken = {path.removeprefix(folder).partition("/")[0] for path in state.files if path.startswith(folder)}
    is_taken = any(each.casefold() == name.casefold() for each in taken - {renaming})
    return "A file with that name already exists" if is_taken else ""
