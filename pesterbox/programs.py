"""Finds the system's programs that Pesterbox needs, and says how to install one that is missing."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pesterbox import chrome_for_testing, conda, packages
from pesterbox.errors import PesterboxError
from pesterbox.snaps import is_snap

SYSTEM_ROOT = Path("/")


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
    ubuntu_package: str | None = None
    """By default this is Debian's. It is empty if Ubuntu has no such package, or only a snap."""
    is_in_conda_line: bool = False

    def find(self) -> Path | None:
        return next((path for path in self._copies(self._chosen) if not is_snap(path)), None)

    def find_all(self) -> list[Path]:
        """Lists the copies on the `PATH` in its order, then the system's others, newest first, and then conda's."""
        return [path for path in self._copies() if not is_snap(path)]

    def require(self) -> Path:
        if path := self.find():
            return path
        raise MissingProgram(self.advice)

    @property
    def advice(self) -> str:
        snap = next(filter(is_snap, self._copies(self._chosen)), None)
        refusal = f"{snap} is a snap, which can't see Pesterbox's temporary files."
        if self._chosen:
            cause = refusal if snap else f"{self.title} is not at {self._chosen}."
            return f"{cause} Correct {self.variable}, or unset it."
        how = packages.apt_advice(self.debian_package, self.ubuntu_package) or self.elsewhere
        sentences = [
            f"{self.title} was not found.",
            refusal if snap else "",
            f"{how} (or set {self.variable} to its path).",
            packages.conda_advice() if self.is_in_conda_line else "",
        ]
        return " ".join(filter(None, sentences))

    @property
    def _chosen(self) -> str:
        return os.environ.get(self.variable, "")

    def _copies(self, chosen: str = "") -> Iterator[Path]:
        """Yields the program that was chosen, or else every copy of it, snaps included."""
        places = [chosen] if chosen else (path.absolute() for path in self._places())
        return (Path(found).absolute() for place in places if (found := shutil.which(place)))

    def _places(self) -> Iterator[Path]:
        yield from (Path(folder, name) for name in self.names for folder in os.get_exec_path() if folder)
        installed = [path for pattern in self.off_path for path in SYSTEM_ROOT.glob(pattern)]
        yield from sorted(installed, key=lambda path: [*map(int, re.findall(r"\d+", str(path)))], reverse=True)
        yield from (prefix / "bin" / name for prefix in conda.environments() for name in self.names)


@dataclass(frozen=True, kw_only=True)
class ChromeProgram(Program):
    """Chrome for Testing has this program too. That copy is used only while its browser is, so that they match."""

    download: str

    def find(self) -> Path | None:
        downloaded, browser = map(chrome_for_testing.launcher, (self.download, chrome_for_testing.BROWSER))
        if not self._chosen and downloaded.exists() and Program.find(CHROME) in (None, browser):
            return downloaded
        return super().find()

    def require(self) -> Path:
        """Downloads Chrome for Testing first, if there is no usable browser and the user has chosen none."""
        if not (self.find() or self._chosen or CHROME._chosen or CHROME.find()) and chrome_for_testing.is_allowed():
            try:
                chrome_for_testing.install()
            except chrome_for_testing.DownloadFailed as failure:
                raise MissingProgram(f"{failure} {self.advice}") from failure
            except chrome_for_testing.MissingLibraries as failure:
                raise MissingProgram(str(failure)) from failure
        return super().require()


CHROME = ChromeProgram(
    "Chromium or Google Chrome",
    "PESTERBOX_CHROME",
    (
        "chromium",
        "google-chrome",
        "google-chrome-stable",
        "chromium-browser",
        "microsoft-edge",
        "microsoft-edge-stable",
    ),
    "chromium chromium-sandbox",
    "Install Google Chrome from google.com/chrome",
    (
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "opt/google/chrome/chrome",
        "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        "opt/microsoft/msedge/msedge",
    ),
    ubuntu_package="",
    download=chrome_for_testing.BROWSER,
)
HEADLESS_SHELL = ChromeProgram(
    "Chromium's headless shell",
    "PESTERBOX_HEADLESS_SHELL",
    ("chromium-headless-shell", "chrome-headless-shell"),
    "chromium-headless-shell",
    "Install chrome-headless-shell from Chrome for Testing",
    ubuntu_package="",
    download=chrome_for_testing.SHELL,
)
CHROMEDRIVER = ChromeProgram(
    "chromedriver",
    "PESTERBOX_CHROMEDRIVER",
    ("chromedriver",),
    "chromium-driver",
    "Install the one of your browser's version from Chrome for Testing",
    ubuntu_package="",
    download=chrome_for_testing.DRIVER,
)
XVFB = Program(
    "Xvfb", "PESTERBOX_XVFB", ("Xvfb",), "xvfb", "Install Xvfb from your package manager", is_in_conda_line=True
)
PG_CTL = Program(
    "PostgreSQL's pg_ctl",
    "PESTERBOX_PG_CTL",
    ("pg_ctl",),
    "postgresql",
    "Install the PostgreSQL server from your package manager, or set DATABASE_URL",
    ("usr/lib/postgresql/*/bin/pg_ctl", "usr/pgsql-*/bin/pg_ctl", "opt/homebrew/opt/postgresql@*/bin/pg_ctl"),
    is_in_conda_line=True,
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
