"""A control exists for the server only while a template offers it with one of these tags.

Each takes the name of a method of the screen, and its arguments after the device; or a method of the device, as
`"device.launch"`; or a function of the device; or a screen to open; or anything with an `effect`, such as a row.

The first tap of a `double_tap` is a tap too. The method of a `drag` or a `pinch` gets a `Gesture` after the device.
A dragged element with `data-follows="x y"` moves with the finger.
"""

from collections.abc import Callable
from operator import methodcaller
from typing import Any

from django import template
from django.utils.html import format_html

from sandbox_devices.embedding import WebFrame

register = template.Library()


def _offer(gesture: str, context: template.Context, what: Any, *arguments: object) -> str:
    effect = getattr(what, "effect", what)
    if isinstance(effect, str) and effect.startswith("device."):
        effect = methodcaller(effect.removeprefix("device."), *arguments)
    elif isinstance(effect, str):
        method = getattr(context["screen"], effect)
        effect = lambda device: method(device, *arguments)  # noqa: E731
    return format_html('data-{}="{}"', gesture, context["offers"].add(effect)) if effect else ""


def _offer_with_geometry(name: str, context: template.Context, what: Any, *arguments: object) -> str:
    method = getattr(context["screen"], what) if isinstance(what, str) else getattr(what, "effect", what)
    token = context["offers"].add_gesture(lambda device, gesture: method(device, gesture, *arguments))
    return format_html('data-{}="{}"', name, token)


def _add_tag(name: str, offer: Callable[..., str], gesture: str) -> None:
    @register.simple_tag(name=name, takes_context=True)
    def tag(context: template.Context, what: Any, *arguments: object) -> str:
        return offer(gesture, context, what, *arguments)


_add_tag("tap", _offer, "tap")
_add_tag("double_tap", _offer, "doubletap")
_add_tag("long_press", _offer, "longpress")
_add_tag("on_enter", _offer, "enter")
_add_tag("drag", _offer_with_geometry, "drag")
_add_tag("pinch", _offer_with_geometry, "pinch")


@register.simple_tag(takes_context=True)
def swipe(context: template.Context, direction: str, what: Any, *arguments: object) -> str:
    return _offer(f"swipe-{direction}", context, what, *arguments)


@register.simple_tag(takes_context=True)
def field(context: template.Context, name: str) -> str:
    """Binds an input or a textarea to a text field of the screen."""
    screen = context["screen"]
    token = context["offers"].add_field(screen, name)
    return format_html(
        'data-field="{}" data-value="{}" spellcheck="false" autocomplete="off"', token, getattr(screen, name)
    )


@register.simple_tag(takes_context=True)
def web_frame(context: template.Context, frame: WebFrame) -> str:
    return frame.draw(context["offers"])
