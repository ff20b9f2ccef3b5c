"""The real Selenium Manager, against a mirror on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pesterbox import chrome_for_testing, programs
from pesterbox.programs import CHROME, CHROMEDRIVER, HEADLESS_SHELL, MissingProgram
from tests.installing.chrome_mirror import Mirror, script, this_machines_programs
from tests.optional_programs import needs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the mirror has only Linux's archives")

NAMES = ("chrome", "chrome-headless-shell", "chromedriver")


def echoing(version):
    return {name: script(f'echo {name} {version} "$@"') for name in NAMES}


def output(program, *arguments):
    return subprocess.check_output([program, *arguments], text=True).strip()


@pytest.fixture
def mirror(monkeypatch):
    with Mirror(echoing("old")) as mirror:
        for name in [name for name in os.environ if name.startswith("SE_")]:
            monkeypatch.delenv(name)
        for name, value in mirror.variables.items():
            monkeypatch.setenv(name, value)
        yield mirror
    assert mirror.refused == []


def test_with_only_a_snap_all_three_are_downloaded_once(machine, mirror):
    machine.add("bin/chromium", "exec /snap/bin/chromium")
    machine.add("bin/chromedriver", "echo ChromeDriver 120.0.0.0")
    with ThreadPoolExecutor() as pool:
        [browser] = set(pool.map(lambda _: CHROME.require(), range(3)))
    assert browser.is_relative_to(machine.home / ".cache/pesterbox")
    assert output(browser, "a b") == "chrome old a b"
    assert output(programs.headless_chrome().require()) == "chrome-headless-shell old"
    assert output(CHROMEDRIVER.require()) == "chromedriver old"
    assert len([path for path in mirror.requests if path.endswith(".zip")]) == len(NAMES)
    mirror.requests.clear()
    programs.require_for(["browser", "phone"], "headless")
    assert mirror.requests == []


def test_selenium_manager_is_told_to_send_no_statistics(machine, mirror, monkeypatch):
    manager = machine.add("manager", f'echo "$@" >{machine.root}/arguments; exit 1')
    monkeypatch.setenv("SE_MANAGER_PATH", str(manager))
    with pytest.raises(MissingProgram):
        CHROME.require()
    assert "--avoid-stats" in (machine.root / "arguments").read_text().split()


def test_nothing_is_downloaded_beside_a_usable_browser(machine, mirror):
    edge = machine.add("bin/microsoft-edge")
    assert programs.headless_chrome().require() == edge
    with pytest.raises(MissingProgram, match="chromedriver was not found"):
        CHROMEDRIVER.require()
    assert mirror.requests == []


@pytest.mark.parametrize(
    ("name", "value"), [("PESTERBOX_CHROME", "/absent"), ("SE_OFFLINE", "true"), ("SE_AVOID_BROWSER_DOWNLOAD", "true")]
)
def test_nothing_is_downloaded_against_the_users_wish(machine, mirror, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(MissingProgram, match="PESTERBOX_CHROME"):
        programs.require_for(["phone"], "headless")
    assert mirror.requests == []


def test_a_browser_that_is_installed_later_takes_the_place_of_all_three(machine, mirror, monkeypatch):
    downloaded = CHROME.require()
    chrome = machine.add("bin/google-chrome")
    assert (programs.headless_chrome().require(), CHROMEDRIVER.find()) == (chrome, None)
    monkeypatch.setenv("PESTERBOX_CHROME", str(downloaded))
    assert output(programs.headless_chrome().require()) == "chrome-headless-shell old"


def test_only_an_update_takes_a_newer_version(machine, mirror):
    CHROME.require()
    mirror.publish("157.0.3.4", echoing("new"))
    assert output(chrome_for_testing.install()) == "chrome old"
    assert output(chrome_for_testing.install(update=True)) == "chrome new"
    assert output(HEADLESS_SHELL.require()) == "chrome-headless-shell new"


def test_the_shell_is_of_the_version_that_was_asked_for(machine, mirror, monkeypatch):
    mirror.publish("157.0.3.4", echoing("new"))
    monkeypatch.setenv("SE_BROWSER_VERSION", "156")
    assert (output(CHROME.require()), output(HEADLESS_SHELL.require())) == ("chrome old", "chrome-headless-shell old")


@pytest.mark.parametrize(
    ("broken", "content", "cause"),
    [
        (r"last-known-good", None, r"Selenium Manager could not .*last-known-good-versions"),
        (r"/chrome-linux", b"not an archive", "Selenium Manager could not download"),
        (r"headless-shell-linux", None, "404 Not Found"),
        (r"headless-shell-linux", b"not an archive", "not a zip file"),
    ],
)
def test_a_failed_download_is_one_line_and_the_next_try_starts_clean(machine, mirror, broken, content, cause):
    whole = mirror.files
    kept = {path: content if re.search(broken, path) else body for path, body in whole.items()}
    mirror.files = {path: body for path, body in kept.items() if body}
    with pytest.raises(MissingProgram, match=rf"\A[^\n]*{cause}[^\n]*set PESTERBOX_CHROME[^\n]*\Z"):
        CHROME.require()
    assert (CHROME.find(), HEADLESS_SHELL.find()) == (None, None)
    mirror.files = whole
    assert (output(CHROME.require()), output(HEADLESS_SHELL.require())) == ("chrome old", "chrome-headless-shell old")


def test_a_list_with_no_shell_is_named(machine, mirror):
    mirror.publish("157.0.3.4", {name: script("true") for name in ("chrome", "chromedriver")})
    with pytest.raises(MissingProgram, match=r"lists no chrome-headless-shell 157\.0\.3\.4"):
        CHROME.require()


def test_missing_libraries_are_named_and_then_taken_from_conda(machine, mirror):
    listing = output(shutil.which("ldd", path=os.defpath), "/bin/echo")
    needs_libq = Path("/bin/echo").read_bytes().replace(b"libc.so.6\0", b"libq.so.6\0")
    mirror.publish("157.0.3.4", echoing("new") | {"chrome": needs_libq})
    with pytest.raises(MissingProgram, match=r"\(libq\.so\.6\).*libasound2t64 .*no root.*micromamba create"):
        CHROME.require()
    machine.release["UBUNTU_CODENAME"] = "jammy"
    with pytest.raises(MissingProgram, match="libasound2 "):
        CHROME.require()

    machine.add_conda_environment("home/.conda/envs/pesterbox")
    (libraries := machine.home / ".conda/envs/pesterbox/lib").mkdir()
    (libraries / "libq.so.6").symlink_to(re.search(r"libc\.so\.6 => (\S+)", listing)[1])
    mirror.requests.clear()
    assert output(CHROME.require(), "it runs") == "it runs"
    assert not [path for path in mirror.requests if path.endswith(".zip")]


@pytest.mark.sweep
@needs(programs.XVFB)
def test_the_downloaded_browsers_play_a_window_and_a_phone(cli, mirror, tmp_path):
    started = tmp_path / "started"
    noting = {
        name: content.replace(b"exec ", f"echo {name} >>{started}; exec ".encode())
        for name, content in this_machines_programs().items()
    }
    mirror.publish("157.0.3.4", noting)
    variables = mirror.variables | {"SE_OFFLINE": "false", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    variables |= {"PESTERBOX_HEADLESS_SHELL": "", "PESTERBOX_HOME": str(tmp_path / "home")}
    chrome = cli("doctor", "--download-chrome", **variables).stdout.strip()
    arguments = "run", "--agent=reference", "--tasks=popups-08,mobile-02", "--out=out"
    result = cli(*arguments, PESTERBOX_CHROME=chrome, **variables)
    assert result.returncode == 0, result
    grades = map(json.loads, (tmp_path / "out/results.jsonl").read_text().splitlines())
    assert {(grade["screen"], grade["success"]) for grade in grades} == {("window", True), ("headless", True)}
    assert set(started.read_text().split()) == {"chrome", "chrome-headless-shell"}
