"""Names the programs that Firefox and WebKit need, which are all optional."""

from pesterbox.programs import Program


class CondaProgram(Program):
    """Debian has no package of this program, so the advice is the same on every system."""

    @property
    def advice(self) -> str:
        return super().advice.replace(f"Run: sudo apt-get install {self.debian_package}", self.elsewhere)


FIREFOX = Program(
    "Firefox",
    "PESTERBOX_FIREFOX",
    ("firefox-esr", "firefox"),
    "firefox-esr",
    "Install it from your package manager or from firefox.com",
    ("Applications/Firefox.app/Contents/MacOS/firefox",),
    ubuntu_package="",
)
GECKODRIVER = CondaProgram(
    "Firefox's geckodriver",
    "PESTERBOX_GECKODRIVER",
    ("geckodriver",),
    "geckodriver",
    "Run: conda install -c conda-forge geckodriver",
)
WEBKIT_DRIVER = Program(
    "WebKitGTK's WebKitWebDriver",
    "PESTERBOX_WEBKIT_DRIVER",
    ("WebKitWebDriver",),
    "webkit2gtk-driver",
    "Install WebKitGTK's WebDriver from your package manager; it runs only on Linux",
)
