"""The set-up script's system packages, with an `apt-get` that only writes down what it is asked."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from pesterbox import packages
from pesterbox_server import fonts
from pesterbox_server.screens import lockdown

ROOT = Path(__file__).parents[2]
TOOLS = ("sh", "cat", "cut", "sed", "tr", "mktemp", "mkdir", "mv", "rm")


@pytest.fixture
def shell(machine):
    """Runs the script's functions on `machine`, as the user with this id."""
    machine.add("bin/apt-get", f'echo "$@" >>{machine.root}/apt.log')
    machine.add("bin/dpkg-query", "exit 1")
    for tool in TOOLS:
        (machine.root / "bin" / tool).symlink_to(shutil.which(tool, path=os.defpath))

    def run(line, user=1000):
        machine.add("bin/id", f"echo {user}")
        (release := machine.root / "os-release").write_text("".join(f"{k}={v}\n" for k, v in machine.release.items()))
        script = f'set -eu; root=$1; . "$root/bin/setup.sh"; os_release=$2; {line}'
        command = ["sh", "-c", script, "sh", ROOT, release]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    return run


def asked_of_apt(machine):
    return (machine.root / "apt.log").read_text()


@pytest.mark.parametrize("codename", ["jammy", "noble"])
def test_root_on_ubuntu_gets_chromes_libraries_and_no_chromium(machine, shell, codename):
    machine.release |= {"VERSION_CODENAME": codename, "UBUNTU_CODENAME": codename}
    assert shell("install_system_packages", user=0).returncode == 0
    assert f" python3-venv ca-certificates {packages.chrome_libraries()} postgresql xvfb " in asked_of_apt(machine)
    assert "chromium" not in asked_of_apt(machine)


def test_root_on_debian_gets_chromium(machine, shell):
    machine.release = {"ID": "debian", "VERSION_CODENAME": "bookworm"}
    assert shell("install_system_packages", user=0).returncode == 0
    assert " chromium chromium-sandbox chromium-headless-shell " in asked_of_apt(machine)


def test_a_user_with_no_root_gets_the_fonts_once_and_the_browser_is_shown_them(machine, shell):
    machine.add("bin/dpkg-deb", 'mkdir -p "$3/usr/share/fonts/truetype"')
    result = shell("install_system_packages; install_system_packages")
    assert result.returncode == 0
    assert "sudo apt-get install python3 python3-venv" in result.stderr
    assert "chromium" not in result.stderr
    assert (asked_of_apt(machine).count(" download "), "install" in asked_of_apt(machine).split()) == (1, False)
    assert (fonts.user_folder() / "fonts-inter/truetype").is_dir()

    (scratch := machine.root / "scratch").mkdir()
    settings = Path(lockdown.environment(scratch)["HOME"], ".config/fontconfig/fonts.conf")
    assert f"<dir>{fonts.user_folder()}</dir>" in settings.read_text()


def test_fonts_that_cannot_be_had_stop_nothing(machine, shell):
    machine.add("bin/apt-get", "exit 100")
    result = shell("install_system_packages")
    assert (result.returncode, "the fonts could not be unpacked" in result.stderr) == (0, True)


@pytest.mark.parametrize("tools", [(), ("conda",), ("conda", "mamba")])
def test_with_no_python_the_script_says_the_same_line_and_then_finds_that_python(machine, shell, tools):
    for tool in tools:
        machine.add(f"bin/{tool}")
    machine.add("bin/python3", "exit 1")  # as with no ensurepip
    result = shell("install_python_packages requirements.txt")
    assert result.returncode == 1
    assert result.stderr.endswith(f"was not found. {packages.conda_advice()}\n")
    [python] = machine.add_conda_environment("home/.conda/envs/pesterbox", "python3")
    assert shell("find_python").stdout == f"{python}\n"
