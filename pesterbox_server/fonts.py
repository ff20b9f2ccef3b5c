"""Knows the fonts that the sites use, and the folder in which a user who has no root keeps them."""

import os
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path
from xml.sax.saxutils import escape

from platformdirs import user_cache_path

from pesterbox import conda


def user_folder() -> Path:
    """Returns the folder into which bin/setup.sh unpacks the fonts when it can't install them."""
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "fonts/pesterbox")


def missing_packages() -> list[str]:
    folders = [*os.get_exec_path(), *(str(each / "bin") for each in conda.environments())]
    lister = shutil.which("fc-list", path=os.pathsep.join(folders))
    listing = subprocess.run([lister, ":", "family"], capture_output=True, text=True).stdout if lister else ""
    installed = {family for line in listing.splitlines() for family in line.split(",")}
    fonts = (line.split(":") for line in files("pesterbox_server").joinpath("fonts.txt").read_text().splitlines())
    return [package for package, family in fonts if family not in installed]


def share_with(home: Path) -> None:
    """Shows those fonts to a browser that has a home folder of its own, with a cache so that it need not scan them."""
    if user_folder().is_dir():
        folder, cache = escape(str(user_folder())), escape(str(user_cache_path("fontconfig")))
        (settings := home / ".config/fontconfig").mkdir(parents=True, exist_ok=True)
        (settings / "fonts.conf").write_text(
            f"<fontconfig><dir>{folder}</dir><cachedir>{cache}</cachedir></fontconfig>"
        )
