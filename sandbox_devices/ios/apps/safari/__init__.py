from episodes.sites import all_sites
from sandbox_devices.embedding import WebFrame
from sandbox_devices.ios.sdk import App, Ios, Screen

_FAVOURITES = ("news", "weather", "recipes", "shop", "travel", "wiki", "fly", "stream")


class BrowserTab(Screen):
    page: WebFrame | None = None  # None on the Start Page
    typed: str = ""

    def context(self, device: Ios) -> dict[str, object]:
        return {"favourites": [all_sites()[host] for host in _FAVOURITES]}

    def visit(self, device: Ios, host: str) -> None:
        self.typed = f"{host}.local"
        self.go(device)

    def go(self, device: Ios) -> None:
        if not self.typed.strip():
            return
        if not self.page:
            self.page = WebFrame(name="safari", address="", loads=device.session.serial)
        self.page.go_to(self.typed)
        self.typed, self.serial = "", device.next_serial()  # a new key takes the keyboard away

    def go_back(self, device: Ios) -> None:
        if not (self.page and self.page.go_back() and self.page.address):
            self.page = None

    def reload(self, device: Ios) -> None:
        if self.page:
            self.page.reload()

    def on_back(self, device: Ios) -> None:
        if self.page:
            self.go_back(device)
        else:
            super().on_back(device)


APP = App(
    bundle_id="com.apple.mobilesafari",
    name="Safari",
    icon="compass",
    background="radial-gradient(closest-side, #1fb6fa, #1672ee 82%, #fff 84%)",
    main=BrowserTab,
)
