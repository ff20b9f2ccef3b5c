"""Handles the controls that lie over the iPad's windows: the Dock, each window's three dots, and the divider."""

from collections.abc import Callable

from device_bridge.ios.windows import Side, Window, slide_over
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.layout import DIVIDER, Layout
from sandbox_devices.ios.manifest import all_apps
from sandbox_devices.ios.system.home_screen import Launcher, docked
from sandbox_devices.ios.widgets import Menu, Row
from sandbox_devices.offers import Gesture

EDGE = 130
"""An app that is dropped this near the side of a full-screen one splits the screen with it."""
BESIDE_DIVIDER = 70
"""An app that is dropped this near the divider floats over both panes."""
OFF_THE_SIDE = 60
PULL = 120
DOCK_HEIGHT = 120
RECENT_APPS = 3


class Multitasking(Launcher):
    def context(self, device: Ios) -> dict[str, object]:
        layout, apps, dock = device.layout, all_apps(), docked(device)
        recent = (apps[each] for space in layout.spaces for each in space.apps)
        return {
            "layout": layout,
            "handles": [
                {"app": apps[each.bundle_id], "window": each, "x": round(each.x + each.width / 2), "y": round(each.y)}
                for each in device.state.windows
            ],
            "divider": round(device.state.windows[0].right) if len(layout.panes) == 2 else None,
            "waiting": apps[layout.waiting[0]] if layout.waiting else None,
            "dock": [*dock, *[app for app in recent if app not in dock][:RECENT_APPS]],
            "first_recent": len(dock),
        }

    def show_menu(self, device: Ios, window: Window) -> None:
        left = round(window.x + (window.width - Menu.width) / 2)
        device.session.focused = window.bundle_id
        device.open(MultitaskingMenu(left=left, top=round(window.y) + 30))

    def lower_dock(self, device: Ios) -> None:
        device.session.is_dock_raised = False

    def bring_back(self, device: Ios) -> None:
        with device.arranging() as layout:
            layout.is_floating_hidden = False

    def drag_divider(self, device: Ios, gesture: Gesture) -> None:
        with device.arranging() as layout:
            layout.move_divider(gesture.to_x, device.state.display[0])

    def drag_icon(self, device: Ios, gesture: Gesture, app: str) -> None:
        state = device.state
        if device.layout.is_home or gesture.to_y > state.display[1] - DOCK_HEIGHT:
            return
        floating = slide_over(state.windows, state.display)
        with device.arranging() as layout:
            if floating and floating.x < gesture.to_x < floating.right and not _is_at_edge(device, gesture):
                layout.float_over(app, layout.floating_side)
            else:
                _drop(device, gesture, app)

    def drag_window(self, device: Ios, gesture: Gesture, window: Window) -> None:
        app, (width, height) = window.bundle_id, device.state.display
        side = _side(gesture.to_x, width / 2)
        with device.arranging() as layout:
            if app != layout.floating:
                if gesture.to_y > height - DOCK_HEIGHT:
                    layout.hide(app)
                else:
                    _drop(device, gesture, app)
            elif gesture.dy > PULL and _is_at_edge(device, gesture):
                layout.split(app, side)
            elif side == layout.floating_side and _is_pushed_off(gesture, side, width):
                layout.is_floating_hidden = True
            else:
                layout.floating_side = _side(gesture.dx, 0) if gesture.is_fling else side


class MultitaskingMenu(Menu):
    def buttons(self, device: Ios) -> list[Row]:
        app, layout = self.bundle_id, device.layout
        is_alone = layout.panes == [app]

        def row(title: str, icon: str, change: Callable[[Layout], None], *, checked: bool = False) -> Row:
            def effect(device: Ios) -> None:
                with device.arranging() as layout:
                    change(layout)

            return Row(title, effect, icon=icon, checked=checked)

        full = row("Full Screen", "rectangle-horizontal", lambda layout: layout.fill_screen(app), checked=is_alone)
        close = row("Close", "x", lambda layout: layout.hide(app))
        if is_alone:
            split = row("Split View", "columns-2", lambda layout: layout.wait_for_another(app, "Split View"))
            slide = row("Slide Over", "panel-right", lambda layout: layout.wait_for_another(app, "Slide Over"))
            return [full, split, slide, close]
        place = layout.panes.index(app) if app in layout.panes else None
        side: Side = layout.floating_side if place is None else "right" if place else "left"
        return [
            full,
            row("Left Split", "panel-left-dashed", lambda layout: layout.split(app, "left"), checked=place == 0),
            row("Right Split", "panel-right-dashed", lambda layout: layout.split(app, "right"), checked=place == 1),
            row("Slide Over", "panel-right", lambda layout: layout.float_over(app, side), checked=place is None),
            close,
        ]


def _drop(device: Ios, gesture: Gesture, app: str) -> None:
    layout, middle = device.layout, device.state.display[0] / 2
    if len(layout.panes) == 2:
        divider = device.state.windows[0].right + DIVIDER / 2
        if abs(gesture.to_x - divider) < BESIDE_DIVIDER:
            layout.float_over(app, layout.floating_side)
        else:
            layout.split(app, _side(gesture.to_x, divider))
    elif _is_at_edge(device, gesture):
        layout.split(app, _side(gesture.to_x, middle))
    else:
        layout.float_over(app, _side(gesture.to_x, middle))


def _side(x: float, middle: float) -> Side:
    return "left" if x < middle else "right"


def _is_at_edge(device: Ios, gesture: Gesture) -> bool:
    return min(gesture.to_x, device.state.display[0] - gesture.to_x) < EDGE


def _is_pushed_off(gesture: Gesture, side: Side, width: int) -> bool:
    is_flung_outwards = gesture.is_fling and _side(gesture.dx, 0) == side
    return is_flung_outwards or min(gesture.to_x, width - gesture.to_x) < OFF_THE_SIDE
