import os
import platform

import pytest

from pesterbox import programs

UBUNTU = {"ID": "ubuntu", "ID_LIKE": "debian", "VERSION_CODENAME": "noble", "UBUNTU_CODENAME": "noble"}


class Machine:
    """An Ubuntu machine with no programs, as an ordinary user sees it."""

    def __init__(self, root):
        self.root, self.home, self.release = root, root / "home", dict(UBUNTU)

    def add(self, path, line="true"):
        """Adds a shell script. Those in `bin` are on the PATH."""
        (file := self.root / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"#!/bin/sh\n{line}\n")
        file.chmod(0o755)
        return file

    def add_conda_environment(self, path, *names):
        (self.root / path / "conda-meta").mkdir(parents=True)
        return [self.add(f"{path}/bin/{name}") for name in names]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    for name in list(os.environ):
        if name.startswith(("CONDA_", "MAMBA_", "XDG_", "PESTERBOX_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(machine.home))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(programs, "SYSTEM_ROOT", tmp_path)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: machine.release)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    return machine
