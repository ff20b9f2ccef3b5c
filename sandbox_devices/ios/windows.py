"""Draws one app. Two or three may take input at once, so each control first gives its app the focus."""

from dataclasses import dataclass

from device_bridge.ios.windows import Window
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.manifest import App, all_apps
from sandbox_devices.ios.screen import Screen
from sandbox_devices.offers import Offers, PreparedOffers

WIDE = 700
"""A window this wide has room for a sidebar."""


@dataclass(frozen=True)
class DrawnPage:
    key: str
    style: str
    html: str


@dataclass(frozen=True)
class DrawnWindow:
    app: App
    frame: Window
    pages: list[DrawnPage]
    edge_swipe: str  # the token for going back by a swipe from the left edge


def draw_page(device: Ios, screen: Screen, offers: Offers, *, style: str = "", **shared: object) -> DrawnPage:
    bar = {"title": screen.title(device), "actions": list(screen.actions(device))}
    html = offers.render(screen, device, **bar, **shared)
    return DrawnPage(str(screen.serial), f"{screen.css_class} {style} {'dark' * screen.is_dark}", html)


def draw_window(device: Ios, frame: Window, offers: Offers, *, is_preview: bool = False) -> DrawnWindow:
    app = all_apps()[frame.bundle_id]
    stack = device.session.stacks.get(app.bundle_id) or [app.main(bundle_id=app.bundle_id)]
    first, top = stack[0], stack[-1]
    is_wide = frame.width >= WIDE
    has_sidebar = first.is_sidebar and is_wide

    def offers_above(*pages: Screen) -> Offers:
        """Returns the offers for the last of these pages. Using one makes the pages the app's stack."""

        def prepare(device: Ios) -> None:
            device.session.focused, device.session.stacks[app.bundle_id] = app.bundle_id, list(pages)

        return PreparedOffers(offers, prepare)

    def draw(*pages: Screen, style: str = "") -> DrawnPage:
        back = pages[-2].title(device) if len(pages) > 1 + has_sidebar else ""
        shared = {"app": app, "back": back, "is_first": len(pages) == 1, "is_preview": is_preview, "is_wide": is_wide}
        return draw_page(device, pages[-1], offers_above(*pages), style=style, **shared)

    if not has_sidebar:
        edge_swipe = offers_above(*stack).add(top.on_back) if len(stack) > 1 and not device.is_ipad else ""
        return DrawnWindow(app, frame, [draw(*stack)], edge_swipe)
    if top is not first:
        detail = draw(*stack)
    elif suggested := first.first_detail(device):
        suggested.serial, suggested.bundle_id = -first.serial, app.bundle_id
        detail = draw(first, suggested)
    else:
        detail = DrawnPage(f"beside {first.serial}", "blank", "")
    return DrawnWindow(app, frame, [draw(first, style="sidebar"), detail], "")
