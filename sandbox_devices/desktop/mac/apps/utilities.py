from collections.abc import Sequence
from pathlib import PurePosixPath

from device_bridge.macos.state import CrmDatabase, FileWrite
from sandbox_devices.desktop.apps.console import Console, list_folder, print_file, resolve
from sandbox_devices.desktop.apps.file_manager import FileManager
from sandbox_devices.desktop.apps.text_editor import TextEditor, UnsavedText
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import App, Item


class Finder(FileManager):
    app = App("Finder", "folder-open", "#1d8cf0", "/System/Library/CoreServices/Finder.app/Contents/MacOS/Finder")
    trash_name, delete_label, restore_label = "Trash", "Move to Trash", "Put Back"


class KeepDocument(UnsavedText):
    discarding: str

    @classmethod
    def about(cls, editor: TextEditor, then: str) -> UnsavedText:
        if editor.path:
            title = f"Do you want to save the changes made to the document “{editor.name}”?"
            text = "Your changes will be lost if you don’t save them."
            return cls(title=title, text=text, discarding="Don’t Save", then=then)
        title = f"Do you want to keep this new document “{editor.name}”?"
        text = "You can choose to save your changes, or delete this document immediately. You can’t undo this action."
        return cls(title=title, text=text, discarding="Delete", then=then)

    def buttons(self) -> Sequence[Item]:
        cancel = Item("Cancel", self.close, key="Escape")
        return [Item(self.discarding, self.discard), cancel, Item("Save", self.save, key="Enter")]


class TextEdit(TextEditor):
    unsaved_alert = KeepDocument
    app = App("TextEdit", "pen-line", "#8a8f98", "/System/Applications/TextEdit.app/Contents/MacOS/TextEdit")


def _tccutil(mac: MacOS, arguments: list[str]) -> str:
    """Resets decisions, which is all that the real tccutil can do."""
    match arguments:
        case ["reset", service, *clients] if len(clients) < 2:
            mac.state.tcc = [
                row
                for row in mac.state.tcc
                if service not in ("All", row.service.removeprefix("kTCCService")) or clients not in ([], [row.client])
            ]
            return f"Successfully reset {service}"
    return "tccutil: Usage: tccutil reset SERVICE [BUNDLE_ID]"


def _remove(mac: MacOS, arguments: list[str]) -> str:
    path = str(resolve(mac, arguments[-1] if arguments else ""))
    if path == mac.state.crm_path:
        mac.state.crm = CrmDatabase()
    elif mac.state.files.pop(path, None) is None:
        return f"rm: {path}: No such file"
    mac.state.writes.append(FileWrite(at=mac.episode.now, event="unlink", path=path, executable="/bin/rm"))
    return ""


class Terminal(Console):
    app = App("Terminal", "terminal", "#1c1c1e", "/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal")
    commands = {"ls": list_folder, "cat": print_file, "rm": _remove, "tccutil": _tccutil}
    escape = "\\"

    def prompt(self, mac: MacOS) -> str:
        return f"{PurePosixPath(mac.state.home).name}@mac ~ % "

    def execute(self, mac: MacOS, name: str, arguments: list[str]) -> str:
        command = self.commands.get(name)
        return command(mac, arguments) if command else f"zsh: command not found: {name}"


APPS = [Finder, TextEdit, Terminal]
