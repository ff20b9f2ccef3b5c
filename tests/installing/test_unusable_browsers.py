"""Browsers that start with no lock-down, or can't start their sandbox."""

import asyncio
import shlex

import pytest

from pesterbox import programs
from pesterbox_server.screens import chrome_sandbox, lockdown
from pesterbox_server.screens.controller import UnusableBrowser
from pesterbox_server.screens.shared_browser import SharedBrowser
from pesterbox_server.screens.window import BrowserWindow
from tests.installing.chrome_mirror import script
from tests.optional_programs import needs

ANOTHER_PROFILE = """
for each; do shift; case $each in --user-data-dir=*) each=$each.other ;; esac; set -- "$@" "$each"; done
exec "$chrome" "$@"
"""
NO_SANDBOX = "echo '[1:1:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox! If you are' >&2; seq 30 >&2; exit 133"


@pytest.fixture
def use_browser(tmp_path, monkeypatch):
    """Makes a shell script both browsers. It has the real one as `$chrome`."""

    def use(lines):
        real = shlex.quote(str(programs.CHROME.require()))
        (path := tmp_path / "browser").write_bytes(script(f"chrome={real}\n{lines}"))
        path.chmod(0o755)
        variables = {"PESTERBOX_CHROME": str(path), "PESTERBOX_HEADLESS_SHELL": str(path)}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return variables

    return use


async def start_headless():
    browser = SharedBrowser()
    try:
        await browser.connect()
    finally:
        await browser.close()


@pytest.mark.browser
@needs(programs.XVFB)
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (ANOTHER_PROFILE, "did not use the profile in .* A snap"),
        (
            'sed -i s/url_blocklist/unknown/ "$HOME/profile/Default/Preferences"; exec "$chrome" "$@"',
            "used its profile, but not the blocked addresses",
        ),
    ],
    ids=["another profile", "no blocked addresses"],
)
def test_a_window_with_no_lockdown_does_not_start(use_browser, lines, cause):
    path = use_browser(lines)["PESTERBOX_CHROME"]
    with pytest.raises(UnusableBrowser, match=f"The lock-down did not take hold: {path} {cause}"):
        asyncio.run(BrowserWindow.start())


@pytest.mark.browser
@pytest.mark.parametrize("start", [start_headless, pytest.param(BrowserWindow.start, marks=needs(programs.XVFB))])
@pytest.mark.parametrize(
    ("switch", "cause"), [("1\n", "^AppArmor blocks.*`userns`"), ("0\n", "no user namespaces"), (None, "no user names")]
)
def test_a_sandbox_that_cannot_start_is_explained(use_browser, monkeypatch, tmp_path, start, switch, cause):
    monkeypatch.setattr(chrome_sandbox, "APPARMOR_SWITCH", tmp_path / "switch")
    if switch:
        (tmp_path / "switch").write_text(switch)
    use_browser(f"echo >>{tmp_path}/starts; {NO_SANDBOX}")
    with pytest.raises(UnusableBrowser, match=f"{cause}.*CHROME_DEVEL_SANDBOX.*PESTERBOX_NO_SANDBOX=1"):
        asyncio.run(start())
    assert (tmp_path / "starts").read_text() == "\n"  # there was no second try, with the sandbox off


def test_the_browser_is_given_the_sandbox_that_the_user_names_and_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("CHROME_DEVEL_SANDBOX", "/opt/google/chrome/chrome-sandbox")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "secret")
    environment = lockdown.environment(tmp_path)
    assert environment["CHROME_DEVEL_SANDBOX"] == "/opt/google/chrome/chrome-sandbox"
    assert "ANTHROPIC_API_KEY" not in environment


@pytest.mark.sweep
@pytest.mark.parametrize("screen", ["headless", "cdp"])
def test_a_run_stops_at_once_with_the_cause(cli, use_browser, tmp_path, screen):
    arguments = "run", "--agent=idle", "--tasks=popups-11", "--seeds=0-9", "--parallel=1"
    result = cli(*arguments, f"--screen={screen}", **use_browser(f"echo >>{tmp_path}/starts; {NO_SANDBOX}"))
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("pesterbox: The browser did not start. ")
    assert "PESTERBOX_NO_SANDBOX=1" in result.stderr
    assert (tmp_path / "starts").read_text() == "\n"
