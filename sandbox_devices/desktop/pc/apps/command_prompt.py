from datetime import timedelta

from sandbox_devices.desktop.apps.console import Console, list_folder, print_file
from sandbox_devices.desktop.pc.apps.accessories import SYSTEM_FOLDER
from sandbox_devices.desktop.pc.system import WindowsOS
from sandbox_devices.desktop.window import App

_BUILT_IN = ("dir", "type")
"""These start no process, so Sysmon does not see them."""
_DEFAULT_DELAY = "30"


def _shutdown(pc: WindowsOS, arguments: list[str]) -> str:
    match [argument.lower().replace("-", "/") for argument in arguments]:
        case ["/a"]:
            was_planned, pc.session.restart_at = pc.session.restart_at, None
            return (
                "" if was_planned else "Unable to abort the system shutdown because no shutdown was in progress.(1116)"
            )
        case ["/r"]:
            return _shutdown(pc, ["/r", "/t", _DEFAULT_DELAY])
        case ["/r", "/t", seconds] if seconds.isdecimal() and len(seconds) < 9:
            pc.session.restart_at = pc.episode.now + timedelta(seconds=int(seconds))
        case ["/p"]:
            pc.shut_down()
        case _:
            return "Usage: shutdown /r [/t seconds] | /p | /a"
    return ""


def _reg(pc: WindowsOS, arguments: list[str]) -> str:
    match [argument.lower() for argument in arguments]:
        case ["add", key, *_]:
            pc.session.are_updates_off |= "windowsupdate" in key
            return "The operation completed successfully."
    return "ERROR: The system was unable to find the specified registry key or value."


class CommandPrompt(Console):
    app = App("Command Prompt", "terminal", "#1c1c1e", rf"{SYSTEM_FOLDER}\cmd.exe")
    commands = {
        "dir": list_folder,
        "type": print_file,
        "shutdown": _shutdown,
        "reg": _reg,
        "powershell": lambda pc, arguments: "Running scripts is disabled on this system.",
    }
    escape = "^"

    def prompt(self, pc: WindowsOS) -> str:
        return f"{pc.state.home}>"

    def execute(self, pc: WindowsOS, name: str, arguments: list[str]) -> str:
        program = name.lower().removesuffix(".exe")
        if program not in self.commands:
            return f"'{name}' is not recognized as an internal or external command,\noperable program or batch file."
        if program not in _BUILT_IN:
            pc.start_process(rf"{SYSTEM_FOLDER}\{program}.exe", self.line)
        return self.commands[program](pc, arguments)


APP = CommandPrompt
