from episodes.sites import all_sites
from sandbox_devices.desktop.pc.system import WindowsOS
from sandbox_devices.desktop.window import App, Frame, Window
from sandbox_devices.embedding import WebFrame

HOME_PAGE = "sheet.local/"


class Browser(Window):
    app = App("Browser", "globe", "#1a8f7c", r"C:\Program Files\Browser\browser.exe")

    frame: Frame = Frame(98, 6, 790, 732)
    page: WebFrame = WebFrame(address=HOME_PAGE)
    draft: tuple[str, str] = ("", "")
    """The draft is the address of the page that was showing, and what has been typed over it."""

    @property
    def title(self) -> str:
        host = self.page.address.partition("/")[0]
        return all_sites()[host.removesuffix(".local")].title if self.page.is_reachable else host or "New tab"

    @property
    def address(self) -> str:
        typed_over, text = self.draft
        return text if typed_over == self.page.address else self.page.address

    @address.setter
    def address(self, text: str) -> None:
        self.draft = (self.page.address, text)

    def go(self, pc: WindowsOS, address: str | None = None) -> None:
        self.page.go_to(address or self.address)
        self.draft = ("", "")

    def go_home(self, pc: WindowsOS) -> None:
        self.go(pc, HOME_PAGE)

    def go_back(self, pc: WindowsOS) -> None:
        self.page.go_back()

    def reload(self, pc: WindowsOS) -> None:
        self.page.reload()


APP = Browser
