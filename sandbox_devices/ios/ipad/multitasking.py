"""Handles the controls that lie over the iPad's windows: the Dock, each window's three dots, and the divider."""

from collections.abc import Callable

from device_bridge.ios.windows import Side, Window
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.ipad.drop_previews import Preview, preview_of
from sandbox_devices.ios.ipad.drop_zones import Zone, icon_zones, window_zones, zone_at
from sandbox_devices.ios.layout import Layout
from sandbox_devices.ios.manifest import App, all_apps
from sandbox_devices.ios.system.home_screen import Launcher, docked
from sandbox_devices.ios.widgets import Menu, Row
from sandbox_devices.offers import Gesture

RECENT_APPS = 3


class Multitasking(Launcher):
    def context(self, device: Ios) -> dict[str, object]:
        layout, apps, dock = device.layout, all_apps(), docked(device)
        recent = (apps[each] for space in layout.spaces for each in space.apps)
        icons = [*dock, *[app for app in recent if app not in dock][:RECENT_APPS]]
        return {
            "layout": layout,
            "handles": [
                {"app": apps[each.bundle_id], "window": each, "x": round(each.x + each.width / 2), "y": round(each.y)}
                for each in device.state.windows
            ],
            "divider": round(device.state.windows[0].right) if len(layout.panes) == 2 else None,
            "waiting": apps[layout.waiting[0]] if layout.waiting else None,
            "dock": icons,
            "first_recent": len(dock),
            "drops": _previews(device, icons),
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
        _drop(device, zone_at(icon_zones(device.layout, device.state.display, app), gesture))

    def drag_window(self, device: Ios, gesture: Gesture, window: Window) -> None:
        direction: Side = "left" if gesture.dx < 0 else "right"
        flung = direction if gesture.is_fling else None
        _drop(device, zone_at(window_zones(device.layout, device.state.display, window.bundle_id, flung), gesture))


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


def _drop(device: Ios, zone: Zone) -> None:
    if zone.change:
        with device.arranging() as layout:
            zone.change(layout)


def _previews(device: Ios, dock: list[App]) -> dict[str, list[Preview]]:
    """Returns the previews of each thing that can be dragged, by its `data-previews`."""
    layout, display = device.layout, device.state.display
    zones = {("window", app): window_zones(layout, display, app) for app in layout.visible}
    if device.session.is_dock_raised:
        zones |= {("icon", app.bundle_id): icon_zones(layout, display, app.bundle_id) for app in dock}
    return {
        f"{sort} {app}": [preview_of(zone, layout, display, app) for zone in each]
        for (sort, app), each in zones.items()
    }
