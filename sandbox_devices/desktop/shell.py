"""Draws a desktop: its wallpaper, icons, windows, and its Dock or taskbar."""

from typing import Any, ClassVar

from django.template.loader import render_to_string

from interruptions import engine
from sandbox_devices.desktop.apps.folders import FileEntry
from sandbox_devices.desktop.desktop import AnyDesktop
from sandbox_devices.desktop.window import Item, Window
from sandbox_devices.offers import Offers, PreparedOffers
from sandbox_devices.screen import Screen

WALLPAPER_HUES = (0, 40, 320, 290, 20)


class Shell(Screen):
    """A system's own template includes `desktop/workspace.html`, and draws its bars around that."""

    switching_key: ClassVar[str]

    def draw(self, desktop: AnyDesktop, offers: Offers) -> str:
        if not desktop.is_up:
            return offers.render(PowerScreen(), desktop)
        if engine.is_blocked(desktop.episode, desktop.host):
            offers = Offers(0)
        menu, seed = desktop.session.menu, desktop.episode.seed
        return offers.render(
            self,
            desktop,
            # Each app keeps its place in the page, so that raising a window loses no caret or scrolling.
            windows=[_draw_window(desktop, desktop.window_of(app), offers) for app in desktop.apps],
            menu=menu and offers.render(menu, desktop),
            prompt=self.draw_prompt(desktop, offers),
            icons=[FileEntry.of(desktop, path) for path in desktop.files_in("Desktop")],
            launchers=[(each.app, each, desktop.window_of(each)) for each in desktop.apps],
            wallpaper=f"{desktop.host}/wallpaper.svg",
            hue=seed.choice("desktop/wallpaper", WALLPAPER_HUES, canonical=WALLPAPER_HUES[0]),
        )

    def draw_prompt(self, desktop: Any, offers: Offers, /) -> str:
        """Returns the HTML of a system prompt above every window, if there is one."""
        return ""

    def select_icon(self, desktop: AnyDesktop, path: str) -> None:
        desktop.session.selected_icon, desktop.session.has_active_window = path, False

    def switch_app(self, desktop: AnyDesktop, place: int) -> None:
        """Takes Alt+Tab or Cmd+Tab, which goes to the first of the other apps, or with Shift to the last."""
        if others := [each for each in self.switchable(desktop) if each is not desktop.active]:
            desktop.bring_to_front(others[place])

    def switchable(self, desktop: AnyDesktop) -> list[Window]:
        """Returns the windows from the front to the back, and then the minimised ones."""
        return sorted(desktop.session.windows, key=lambda each: not each.is_minimised)[::-1]


class PowerScreen(Screen):
    """Fills the display while the computer is off or starting up."""


def _draw_window(desktop: AnyDesktop, window: Window | None, all_offers: Offers) -> str:
    if not window:
        return ""

    def come_forward(desktop: AnyDesktop) -> None:
        """Raises the window, so that its controls work behind another window and under an open menu."""
        desktop.dismiss()
        desktop.bring_to_front(window)

    offers = Offers(0) if window.is_minimised else PreparedOffers(all_offers, come_forward)
    is_front = window is desktop.active
    has_keyboard = is_front and not desktop.session.menu
    shared = {"app": window.app, "is_front": is_front, "has_keyboard": has_keyboard}
    context = {
        "screen": window,
        "offers": offers,
        "frame": desktop.work_area if window.is_maximised else window.frame,
        "depth": desktop.session.windows.index(window) + 1,
        "focus": Item("Focus", None if has_keyboard else lambda _: None),
        "content": (Offers(0) if window.dialog else offers).render(window, desktop, **shared),
        "dialog": window.dialog and offers.render(window.dialog, desktop, **shared),
    }
    return render_to_string("desktop/window.html", shared | context)
