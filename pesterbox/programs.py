"""Finds the system's programs that Pesterbox needs, and says how to install one that is missing."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pesterbox.errors import PesterboxError


class MissingProgram(PesterboxError):
    pass


@dataclass(frozen=True)
class Program:
    title: str
    variable: str
    """This environment variable can give the program's path."""
    names: tuple[str, ...]
    debian_package: str
    elsewhere: str
    off_path: tuple[str, ...] = ()

    def find(self) -> Path | None:
        if chosen := os.environ.get(self.variable):
            return Path(found) if (found := shutil.which(chosen)) else None
        return next(iter(self.find_all()), None)

    def find_all(self) -> list[Path]:
        """Lists the copies on the `PATH` in its order, and then the others, newest first."""
        on_path = [Path(folder, name) for name in self.names for folder in os.get_exec_path() if folder]
        installed = [path for pattern in self.off_path for path in Path("/").glob(pattern)]
        newest_first = sorted(installed, key=lambda path: [*map(int, re.findall(r"\d+", str(path)))], reverse=True)
        return [path.absolute() for path in (*on_path, *newest_first) if shutil.which(path.absolute())]

    def require(self) -> Path:
        if path := self.find():
            return path
        raise MissingProgram(self.advice)

    @property
    def advice(self) -> str:
        if chosen := os.environ.get(self.variable):
            return f"{self.title} is not at {chosen}. Correct {self.variable}, or unset it."
        is_debian = sys.platform == "linux" and Path("/etc/debian_version").exists()
        how = f"Run: sudo apt-get install {self.debian_package}" if is_debian else self.elsewhere
        return f"{self.title} was not found. {how} (or set {self.variable} to its path)."


CHROME = Program(
    "Chromium or Google Chrome",
    "PESTERBOX_CHROME",
    ("chromium", "google-chrome", "google-chrome-stable", "chromium-browser"),
    "chromium chromium-sandbox",
    "Install it from your package manager or from google.com/chrome",
    ("Applications/Google Chrome.app/Contents/MacOS/Google Chrome",),
)
HEADLESS_SHELL = Program(
    "Chromium's headless shell",
    "PESTERBOX_HEADLESS_SHELL",
    ("chromium-headless-shell", "chrome-headless-shell"),
    "chromium-headless-shell",
    "Install chrome-headless-shell from Chrome for Testing",
)
XVFB = Program("Xvfb", "PESTERBOX_XVFB", ("Xvfb",), "xvfb", "Install Xvfb from your package manager")
PG_CTL = Program(
    "PostgreSQL's pg_ctl",
    "PESTERBOX_PG_CTL",
    ("pg_ctl",),
    "postgresql",
    "Install the PostgreSQL server from your package manager, or set DATABASE_URL",
    ("usr/lib/postgresql/*/bin/pg_ctl", "usr/pgsql-*/bin/pg_ctl", "opt/homebrew/opt/postgresql@*/bin/pg_ctl"),
)


def headless_chrome() -> Program:
    """Returns the headless shell if there is one, since it takes a third of Chromium's memory."""
    return HEADLESS_SHELL if os.environ.get(HEADLESS_SHELL.variable) or HEADLESS_SHELL.find() else CHROME


def require_for(displays: Iterable[str], screen: str) -> None:
    """Raises `MissingProgram` unless everything that shows these displays on that screen is installed."""
    for display in displays:
        for program in (CHROME, XVFB) if (display, screen) == ("browser", "window") else (headless_chrome(),):
            program.require()


def chrome_sandbox_flags() -> list[str]:
    """Turns Chromium's sandbox off where it can't run: as root, or in a container with no user namespaces."""
    return ["--no-sandbox"] if os.geteuid() == 0 or os.environ.get("PESTERBOX_NO_SANDBOX") else []
