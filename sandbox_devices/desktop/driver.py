"""These moves work on the Mac and on the PC."""

from pesterbox.user import User


async def launch(user: User, app: str) -> None:
    if _is_mac(user):
        await user.click(app, role="button", near="Dock")
    else:  # its button on the taskbar would minimise a window that is in front
        await user.click("Start", role="button")
        await user.click(app, role="button", near="Start menu")


async def open_folder(user: User, folder: str) -> None:
    await launch(user, _file_manager(user))
    await user.click(folder, role="button", near="Places")


async def list_files(user: User, folder: str, part: str) -> list[str]:
    """Opens the folder, and returns the names that have this part."""
    await open_folder(user, folder)
    return [each.name for each in await user.read_list("option", within=_file_manager(user)) if part in each.name]


async def open_file(user: User, name: str) -> str:
    """Opens a file of the folder that is showing, and returns its text."""
    await user.double_click(name, role="option", near=_file_manager(user))
    return await user.read_value("Text")


async def read_file(user: User, name: str) -> str:
    """Like `open_file`, but closes the editor again."""
    text = await open_file(user, name)
    await user.click("Close", role="button", near="Text")
    return text


async def use_on_file(user: User, name: str, command: str) -> None:
    await user.click(name, role="option", near=_file_manager(user))
    await user.click(command, role="button", near=_file_manager(user))


async def rename_file(user: User, name: str, to: str) -> None:
    await use_on_file(user, name, "Rename…")
    await user.fill("Name", to)
    await user.click("Rename", role="button")


async def move_file(user: User, name: str, folder: str) -> None:
    await use_on_file(user, name, "Move To…")
    await user.click(folder, role="radio")
    await user.click("Move", role="button")


async def save_text(user: User, text: str) -> None:
    """Replaces the text in the editor, and chooses Save."""
    await user.fill("Text", text)
    if _is_mac(user):
        await user.click("File", near="Menu bar")
    await user.click("Save")


async def write_document(user: User, name: str, text: str) -> None:
    """Saves a new file in Documents. The editor must have no file open."""
    await launch(user, "TextEdit" if _is_mac(user) else "Notepad")
    await save_text(user, text)
    await user.fill("Name", name)
    await user.click("Save", role="button", near="Save as a new file")


def _is_mac(user: User) -> bool:
    return bool(user.see("Menu bar", role="navigation"))


def _file_manager(user: User) -> str:
    return "Finder" if _is_mac(user) else "File Explorer"
