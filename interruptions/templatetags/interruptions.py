from typing import Any

from django import template
from django.middleware.csrf import get_token

from episodes.requests import SiteRequest
from interruptions.drawing import layer_state, web_styles

register = template.Library()


@register.inclusion_tag("interruptions/layers.html")
def interruption_layers(request: SiteRequest, styles_template: str = "") -> dict[str, Any]:
    """Draws the overlay. A device names a template that links its system's styles, in place of the web's."""
    state = layer_state(request.episode, request.site.host, get_token(request))
    drawing = {"styles_template": styles_template, "styles": web_styles(), "site": request.site}
    return state | drawing | {"has_shadow_root": request.episode.venue.has_shadow_root}
