from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from sandbox_devices import screen
from sandbox_devices.widgets import Control


class Screen(screen.Screen):
    """An activity, a dialog or a menu on a back stack. Its template also gets `app`, `package`, `task` and `now`."""

    tag_libraries = "android device lucide"

    is_overlay: ClassVar[bool] = False
    """Drawn over the screen beneath it, which takes no input meanwhile."""
    is_dark: ClassVar[bool] = False
    """The system bars are light on dark."""

    def on_start(self, phone: Any, /) -> None:
        """It has just been opened."""

    def on_resume(self, phone: Any, /) -> None:
        """It is in front again, after another screen or app was."""

    def on_leave(self, phone: Any, /) -> None:
        """It is closing, or its app has left the screen."""

    def on_home(self, phone: Any, /) -> None:
        """Home was pressed, and it is about to leave the front. It may enter picture-in-picture."""

    def pinned_actions(self, phone: Any, /) -> Sequence[Control]:
        """Its buttons in picture-in-picture."""
        return []

    def on_permissions(self, phone: Any, /) -> None:
        """Its request has been answered, or needed no dialog."""

    def on_back(self, phone: Any, /) -> None:
        phone.close()


AnyScreen = Annotated[Screen, screen.RESTORED, screen.STORED]
"""For a field that holds a screen of any class."""
