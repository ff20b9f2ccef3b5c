from functools import cache
from pathlib import Path
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.middleware.csrf import get_token
from django.utils.safestring import mark_safe

from episodes.requests import SiteRequest
from interruptions.drawing import layer_state

register = template.Library()


@register.inclusion_tag("interruptions/layers.html")
def interruption_layers(request: SiteRequest, styles_template: str = "") -> dict[str, Any]:
    """Draws the overlay. A device names a template that links its system's styles, in place of the web's."""
    state = layer_state(request.episode, request.site.host, get_token(request))
    drawing = {"styles_template": styles_template, "styles": _web_styles(), "site": request.site}
    return state | drawing | {"has_shadow_root": request.episode.venue.has_shadow_root}


@cache
def _web_styles() -> str:
    """Returns the overlay's CSS. It is inlined, since a page does not wait for a link in a shadow root."""
    files = (Path(str(finders.find(f"css/{name}.css"))) for name in ("base", "layers"))
    return mark_safe("".join(file.read_text("utf-8") for file in files))
