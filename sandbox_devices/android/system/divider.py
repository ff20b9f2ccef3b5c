from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.offers import Gesture


class Divider(Screen):
    """This is the bar between the panes of a split."""

    def move(self, phone: Phone, drag: Gesture) -> None:
        with phone.arranging() as windows:
            windows.drag_divider(drag.dx if phone.profile.is_landscape else drag.dy, is_fling=drag.is_fling)

    def swap(self, phone: Phone) -> None:
        with phone.arranging() as windows:
            windows.swap()
