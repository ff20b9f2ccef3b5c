"""Draws one app's window: on the whole screen, in a pane, in picture-in-picture or on its card."""

from dataclasses import dataclass, replace
from functools import partial

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from device_bridge.android.windows import AppTask
from sandbox_devices.android.manifest import App, all_apps
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.widgets import Row
from sandbox_devices.offers import Offers, PreparedOffers

THEME_HUES = (255, 150, 300, 40, 200, 350)


@dataclass(frozen=True)
class Pane:
    app: App
    hue: int
    extent: int
    is_dark: bool
    html: SafeString
    focus: Row | None = None  # takes a tap that hits no control


def system_hue(phone: Phone) -> int:
    return phone.episode.seed.choice("android/theme", THEME_HUES, canonical=THEME_HUES[0])


def live_pane(phone: Phone, task: AppTask, offers: Offers | None) -> Pane:
    """Draws an app on screen. `offers` is None while something covers it."""
    has_focus, take_focus = task is phone.state.front, partial(Phone.focus, task=task)
    if offers and not has_focus:
        offers = PreparedOffers(offers, take_focus)
    pane = _draw(phone.seen_from(task), offers)
    return pane if has_focus else replace(pane, focus=Row("Focus", effect=take_focus))


def preview_of(phone: Phone, task: AppTask) -> Pane:
    """Draws an app without working controls. An app whose process is dead is shown as it would start."""
    view = phone.seen_from(task)
    stack = phone.session.stacks.get(task.id) or [all_apps()[task.package].main()]
    view.session = phone.session.model_copy(update={"stacks": {**phone.session.stacks, task.id: stack}})
    return _draw(view, None, is_picture=True)


def _draw(phone: Phone, offers: Offers | None, *, is_picture: bool = False) -> Pane:
    app, task = all_apps()[phone.task.package], phone.task
    base = max((index for index, screen in enumerate(phone.stack) if not screen.is_overlay), default=0)
    shared = {"app": app, "package": phone.package, "task": task}

    def layer(screen: Screen) -> tuple[str, SafeString, str]:
        is_top = screen is phone.screen
        marks = "" if is_picture else f' data-key="{screen.serial}"'
        if is_top and task is phone.state.front and not phone.session.shade:
            marks += " data-front"
        if not (is_picture or (is_top and offers)):
            marks += " inert"
        html = (offers if is_top and offers else Offers(0)).render(screen, phone, **shared)
        return screen.css_class, SafeString(marks), html

    html = format_html_join("", '<section class="screen {}"{}>{}</section>', map(layer, phone.stack[base:]))
    hue = system_hue(phone) if app.is_system else app.hue
    return Pane(app, hue, phone.profile.extent(task.bounds), phone.stack[base].is_dark, html)
