from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from sandbox_devices import screen
from sandbox_devices.widgets import Control


class Screen(screen.Screen):
    """A page on an app's navigation stack."""

    tag_libraries = "ios device lucide"

    is_dark: ClassVar[bool] = False
    is_sidebar: ClassVar[bool] = False
    """As an app's first page in a wide window, it stays beside the pages that it opens."""

    bundle_id: str = ""
    """Of the app that opened it."""

    def title(self, device: Any, /) -> str:
        return str(device.app_name(self))

    def actions(self, device: Any, /) -> Iterable[Control]:
        """The buttons at the right of its navigation bar."""
        return ()

    def first_detail(self, device: Any, /) -> "Screen | None":
        """What a sidebar has beside it until something is chosen."""
        return None

    def on_resume(self, device: Any, /) -> None:
        """Its app has come on screen, or a prompt of that app's has been answered."""

    def on_back(self, device: Any, /) -> None:
        device.close()


class Modal(Screen):
    """An alert, a sheet or a menu. It covers the whole display, and nothing beneath takes input."""

    needs_answer: ClassVar[bool] = False
    """Neither Back nor Home gets past it."""

    def on_back(self, device: Any, /) -> None:
        if not self.needs_answer:
            device.dismiss()


AnyScreen = Annotated[Screen, screen.RESTORED, screen.STORED]
AnyModal = Annotated[Modal, screen.RESTORED, screen.STORED]
