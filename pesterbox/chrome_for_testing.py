"""Downloads Chrome for Testing, its headless shell and its driver into the user's cache, which needs no root."""

import fcntl
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import httpx
from platformdirs import user_cache_path

from pesterbox import conda, packages
from pesterbox.errors import PesterboxError

BROWSER, SHELL, DRIVER = "chrome", "chrome-headless-shell", "chromedriver"
TIMEOUT = 300
_PUBLISHER = "https://googlechromelabs.github.io/chrome-for-testing/"


class DownloadFailed(PesterboxError):
    pass


class MissingLibraries(PesterboxError):
    pass


def launcher(name: str) -> Path:
    """Returns the script that starts one of the three programs. It exists only once that program can run."""
    return _folder() / "bin" / name


def is_allowed() -> bool:
    return "true" not in (os.environ.get("SE_OFFLINE"), os.environ.get("SE_AVOID_BROWSER_DOWNLOAD"))


def install(*, update: bool = False) -> Path:
    """Returns the browser's launcher. If there is one already, only `update` looks for a newer version."""
    try:
        launcher(BROWSER).parent.mkdir(parents=True, exist_ok=True)
        with (_folder() / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if update or not launcher(BROWSER).exists():
                print(f"pesterbox: getting Chrome for Testing, in {_folder()}", file=sys.stderr)
                browser, driver = _ask_selenium_manager()
                platform, version = browser.relative_to(_folder() / BROWSER).parts[:2]
                _write_launchers({SHELL: _download_shell(platform, version), DRIVER: driver, BROWSER: browser})
    except (OSError, httpx.HTTPError, zipfile.BadZipFile) as error:
        raise DownloadFailed(f"Chrome for Testing could not be downloaded ({_first_line(error)}).") from error
    return launcher(BROWSER)


def _folder() -> Path:
    return (user_cache_path("pesterbox") / "chrome-for-testing").resolve()


def _ask_selenium_manager() -> tuple[Path, Path]:
    """Returns the browser and the driver. The cache is not Selenium's usual one, which it may clear."""
    from selenium.common import WebDriverException  # most commands never need Selenium
    from selenium.webdriver.common.selenium_manager import SeleniumManager

    options = ["--browser=chrome", "--force-browser-download", "--skip-driver-in-path", "--avoid-stats"]
    try:
        paths = SeleniumManager().binary_paths([*options, "--ttl=0", f"--cache-path={_folder()}"])
    except WebDriverException as error:
        cause = match[1] if (match := re.search(r"'message': (['\"].*?['\"]), '", str(error))) else _first_line(error)
        raise DownloadFailed(f"Selenium Manager could not download Chrome for Testing ({cause}).") from error
    if not Path(paths["browser_path"]).is_relative_to(_folder()):  # offline, it names any browser that it finds
        raise DownloadFailed("Selenium Manager did not download Chrome for Testing.")
    return Path(paths["browser_path"]), Path(paths["driver_path"])


def _download_shell(platform: str, version: str) -> Path:
    """Downloads the headless shell, which Selenium Manager does not know, from the list that it reads."""
    target = _folder() / SHELL / platform / version
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        client = httpx.Client(proxy=os.environ.get("SE_PROXY") or None, timeout=TIMEOUT, follow_redirects=True)
        with client, tempfile.TemporaryDirectory(dir=target.parent) as draft:
            archive = Path(draft, "archive.zip")
            archive.write_bytes(client.get(_shell_url(client, platform, version)).raise_for_status().content)
            _unzip(archive, Path(draft))
            Path(draft, f"{SHELL}-{platform}").rename(target)
    return target / SHELL


def _shell_url(client: httpx.Client, platform: str, version: str) -> str:
    source = os.environ.get("SE_CHROME_MIRROR_URL") or os.environ.get("SE_BROWSER_MIRROR_URL") or _PUBLISHER
    reply = client.get(f"{source.rstrip('/')}/known-good-versions-with-downloads.json").raise_for_status()
    try:
        [release] = [each for each in reply.json()["versions"] if each["version"] == version]
        [url] = [str(each["url"]) for each in release["downloads"][SHELL] if each["platform"] == platform]
    except (KeyError, TypeError, ValueError):
        raise DownloadFailed(f"{reply.url} lists no {SHELL} {version} for {platform}.") from None
    return url


def _unzip(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as opened:
        for member in opened.infolist():
            path = Path(opened.extract(member, folder))
            path.chmod(path.stat().st_mode | (member.external_attr >> 16 & 0o111))  # `extract` drops these bits


def _write_launchers(programs: dict[str, Path]) -> None:
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in _variables(programs).items())
    for name, program in programs.items():
        draft = launcher(f"{name}.new")
        draft.write_text(f'#!/bin/sh\n{exports}exec {shlex.quote(str(program))} "$@"\n')
        draft.chmod(0o755)
        draft.rename(launcher(name))


def _variables(programs: dict[str, Path]) -> dict[str, str]:
    """Returns the variables with which the programs find their libraries: the system's, or else conda's."""
    if not (missing := _missing_libraries(programs, {})):
        return {}
    for prefix in conda.environments():
        variables = {"LD_LIBRARY_PATH": str(prefix / "lib"), "FONTCONFIG_FILE": str(prefix / "etc/fonts/fonts.conf")}
        if not _missing_libraries(programs, variables):
            return variables
    how = packages.apt_advice(packages.chrome_libraries()) or "Install them from your package manager"
    raise MissingLibraries(
        f"Chrome for Testing needs libraries that this machine lacks ({', '.join(missing)}). "
        f"{how} (or install Google Chrome). {packages.conda_advice()}".strip()
    )


def _missing_libraries(programs: dict[str, Path], variables: dict[str, str]) -> list[str]:
    if not (ldd := shutil.which("ldd", path=os.defpath)):
        return []
    listing = subprocess.run([ldd, *programs.values()], env=variables, capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"(\S+) => not found", listing)))


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
