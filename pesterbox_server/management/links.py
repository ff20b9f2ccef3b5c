"""Prints the commands and links that take the user from the terminal to a page."""

import os
import shlex
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path

from pesterbox import programs


def command_line(*arguments: str) -> str:
    """Returns another of Pesterbox's commands, spelt as the running one was."""
    if wrapper := os.environ.get("PESTERBOX_COMMAND"):
        return shlex.join([wrapper, *arguments])
    program = Path(sys.argv[0])
    start = [sys.executable, str(program)] if program.suffix == ".py" else [str(program)]
    return shlex.join([*start, *arguments])


def open_link(introduction: str, link: str) -> None:
    lead = "Opening in your browser" if _open(link) else "Open this in Chrome"
    print(f"{introduction}\n\n{lead}: {link}\nPress Ctrl-C to stop.", flush=True)


def _open(link: str) -> bool:
    if os.environ.get("BROWSER"):  # `webbrowser` waits for that program to end, and the page must be served meanwhile
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        return True
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    if chrome := programs.CHROME.find():
        command = [str(chrome), *programs.chrome_sandbox_flags(), link]
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        return True
    return webbrowser.open(link)
