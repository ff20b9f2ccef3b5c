"""Handles the Home indicator's gestures, and the `system` action's buttons."""

from types import SimpleNamespace

from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.system.app_switcher import AppSwitcher
from sandbox_devices.offers import Gesture

DOCK_SWIPE = 160
"""On an iPad, a swipe up that is shorter than this raises the Dock and leaves the app on screen."""


def home(device: Ios) -> None:
    if not _awaits_answer(device):
        device.go_home()


def back(device: Ios) -> None:
    if modals := device.session.modals:
        modals[-1].on_back(device)
    elif device.session.is_dock_raised:
        device.session.is_dock_raised = False
    elif device.layout.is_home:
        device.go_home()
    else:
        device.stack[-1].on_back(device)


def switcher(device: Ios) -> None:
    if not _awaits_answer(device):
        device.session.modals.clear()
        device.open(AppSwitcher())


def swipe(device: Ios, gesture: Gesture) -> None:
    if _awaits_answer(device) or gesture.was_held:
        return
    layout, is_in_app = device.layout, not (device.layout.is_home or device.session.modals)
    if abs(gesture.dx) > abs(gesture.dy):
        if is_in_app and len(layout.spaces) > 1:
            device.launch(layout.spaces[1].apps[0])
    elif gesture.dy < 0:
        if device.is_ipad and is_in_app and -gesture.dy < DOCK_SWIPE and not device.session.is_dock_raised:
            device.session.is_dock_raised = True
        elif layout.is_home and not (device.session.modals or layout.waiting):
            switcher(device)
        else:
            device.go_home()


def _awaits_answer(device: Ios) -> bool:
    return any(modal.needs_answer for modal in device.session.modals)


# A template would call a bare function.
CONTROLS = {each.__name__: SimpleNamespace(effect=each) for each in (home, back, switcher, swipe)}
