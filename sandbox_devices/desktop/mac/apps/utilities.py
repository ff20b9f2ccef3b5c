from pathlib import PurePosixPath

from device_bridge.macos.state import CrmDatabase, FileWrite
from sandbox_devices.desktop.apps.console import Console, list_folder, print_file, resolve
from sandbox_devices.desktop.apps.file_manager import FileManager
from sandbox_devices.desktop.apps.text_editor import TextEditor
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import App


class Finder(FileManager):
    app = App("Finder", "folder-open", "#1d8cf0", "/System/Library/CoreServices/Finder.app/Contents/MacOS/Finder")
    trash_name, delete_label, restore_label = "Trash", "Move to Trash", "Put Back"


class TextEdit(TextEditor):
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
