"""Names the programs that Firefox and WebKit need, which are all optional."""

from collections.abc import Collection

from pesterbox import programs
from pesterbox.conditions import DEFAULT_BROWSER, BrowserName
from pesterbox.programs import Program

FIREFOX = Program(
    "Firefox",
    "PESTERBOX_FIREFOX",
    ("firefox-esr", "firefox"),
    "firefox-esr",
    "Install it from firefox.com",
    ("Applications/Firefox.app/Contents/MacOS/firefox",),
    ubuntu_package="",
)
GECKODRIVER = Program(
    "Firefox's geckodriver",
    "PESTERBOX_GECKODRIVER",
    ("geckodriver",),
    "",
    "Run: micromamba create -y -n geckodriver -c conda-forge geckodriver",
)
WEBKIT_DRIVER = Program(
    "WebKitGTK's WebKitWebDriver",
    "PESTERBOX_WEBKIT_DRIVER",
    ("WebKitWebDriver",),
    "webkit2gtk-driver libgl1-mesa-dri",
    "Install WebKitGTK's WebDriver from your package manager; it runs only on Linux",
)
MINI_BROWSER = Program(
    "WebKitGTK's MiniBrowser",
    "PESTERBOX_WEBKIT",
    ("MiniBrowser",),
    "webkit2gtk-driver",
    "Install WebKitGTK from your package manager; it runs only on Linux",
    ("usr/lib/*/webkit*gtk-*/MiniBrowser", "usr/lib*/webkit*gtk-*/MiniBrowser"),
)
NEEDED_BY: dict[BrowserName, tuple[Program, ...]] = {
    "firefox": (FIREFOX, GECKODRIVER),
    "webkit": (WEBKIT_DRIVER, MINI_BROWSER, programs.XVFB),
}


def require_for(displays: Collection[str], screen: str, browser: BrowserName) -> None:
    """Raises `MissingProgram` unless everything is installed. Chromium shows a device beside any browser."""
    for program in NEEDED_BY.get(browser, ()):
        program.require()
    programs.require_for([each for each in displays if each != "browser" or browser == DEFAULT_BROWSER], screen)
