"""A control exists for the server only while a template offers it with one of these tags.

Each takes the name of a method of the screen, and its arguments after the device; or a method of the device, as
`"device.launch"`; or a function of the device; or a screen to open; or anything with an `effect`, such as a row.

The first tap of a `double_tap` is a tap too. The method of a `drag` or a `pinch` gets a `Gesture` after the device.
A dragged element with `data-follows="x y"` moves with the finger.
"""

from functools import partial
from operator import methodcaller
from typing import Any

from django import template
from django.utils.html import format_html

from sandbox_devices.embedding import WebFrame
from sandbox_devices.keyboards import draw_keyboard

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


register.simple_tag(draw_keyboard, name="keyboard")
register.simple_tag(partial(_offer, "tap"), name="tap", takes_context=True)
register.simple_tag(partial(_offer, "doubletap"), name="double_tap", takes_context=True)
register.simple_tag(partial(_offer, "longpress"), name="long_press", takes_context=True)
register.simple_tag(partial(_offer, "enter"), name="on_enter", takes_context=True)
register.simple_tag(partial(_offer_with_geometry, "drag"), name="drag", takes_context=True)
register.simple_tag(partial(_offer_with_geometry, "pinch"), name="pinch", takes_context=True)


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
