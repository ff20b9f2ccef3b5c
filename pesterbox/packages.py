"""Says how to install packages on this system, with root and without."""

import os
import platform
import sys
from contextlib import suppress

from pesterbox import conda

_BEFORE_T64 = ("focal", "jammy", "bookworm")
"""Later releases put `t64` after the names of some libraries."""


def apt_advice(debian: str, ubuntu: str | None = None) -> str:
    """Returns the advice to install these packages, or nothing if this system has none.

    Ubuntu's packages are Debian's unless `ubuntu` is given.
    """
    release = _release()
    family = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    names = ubuntu if "ubuntu" in family and ubuntu is not None else debian
    return f"Run: sudo apt-get install {names}" if names and {"debian", "ubuntu"} & set(family) else ""


def conda_advice() -> str:
    """Returns the advice for a user who is not root. It ends with the command, so that it is easy to copy."""
    if sys.platform != "linux" or os.geteuid() == 0:
        return ""
    return f"With no root, get micromamba or conda if you have neither, and run: {conda.install_line()}"


def chrome_libraries() -> str:
    """Returns the apt packages that bring all the libraries that Chrome for Testing needs."""
    release = _release()
    suffix = "" if release.get("UBUNTU_CODENAME", release.get("VERSION_CODENAME")) in _BEFORE_T64 else "t64"
    return f"libnss3 libgbm1 libgtk-3-0{suffix} libasound2{suffix}"


def _release() -> dict[str, str]:
    with suppress(OSError):
        return platform.freedesktop_os_release()
    return {}
