from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from sandbox_devices import screen
from sandbox_devices.widgets import Control


class Screen(screen.Screen):
    """A screen is an activity, a dialog or a menu. Its template also gets `app`, `package` and `task`."""

    tag_libraries = "android device lucide static"

    is_overlay: ClassVar[bool] = False
    """An overlay is drawn over the screen beneath it, which takes no input meanwhile."""
    is_dark: ClassVar[bool] = False
    """On a dark screen, the system bars are light on dark."""

    def on_start(self, phone: Any, /) -> None:
        """Runs when the screen has just been opened."""

    def on_resume(self, phone: Any, /) -> None:
        """Runs when the screen is in front again, after another screen or app was."""

    def on_leave(self, phone: Any, /) -> None:
        """Runs when the screen is closing, or its app is no longer visible."""

    def on_home(self, phone: Any, /) -> None:
        """Runs when Home is pressed, before the screen leaves the front. It may enter picture-in-picture."""

    def pinned_actions(self, phone: Any, /) -> Sequence[Control]:
        """Returns the screen's buttons in picture-in-picture, as `Row`s."""
        return []

    def on_permissions(self, phone: Any, /) -> None:
        """Runs when the screen's permission request has been answered, or needed no dialog."""

    def on_back(self, phone: Any, /) -> None:
        phone.close()


AnyScreen = Annotated[Screen, screen.RESTORED, screen.STORED]
"""A field of this type holds a screen of any class."""
