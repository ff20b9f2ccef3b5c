from typing import Annotated, Any, ClassVar

from sandbox_devices import screen
from sandbox_devices.widgets import TitledScreen


class Screen(TitledScreen):
    """A screen is a page on an app's navigation stack."""

    tag_libraries = "ios device lucide static"

    is_dark: ClassVar[bool] = False
    is_sidebar: ClassVar[bool] = False
    """In a wide window, an app's first page with this set stays beside the pages that it opens."""

    bundle_id: str = ""  # of the app that opened the page

    def first_detail(self, device: Any, /) -> "Screen | None":
        """Returns the page that a sidebar has beside it until something is chosen."""
        return None

    def on_resume(self, device: Any, /) -> None:
        """Runs when the page's app has come on screen, or a prompt of that app's has been answered."""

    def on_back(self, device: Any, /) -> None:
        device.close()


class Modal(Screen):
    """A modal is an alert, a sheet or a menu. It covers the whole display, and nothing beneath takes input."""

    needs_answer: ClassVar[bool] = False
    """Neither Back nor Home gets past a modal with this set."""

    def on_back(self, device: Any, /) -> None:
        if not self.needs_answer:
            device.dismiss()


AnyScreen = Annotated[Screen, screen.RESTORED, screen.STORED]
AnyModal = Annotated[Modal, screen.RESTORED, screen.STORED]
