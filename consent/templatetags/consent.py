from typing import Any

from django import template

from consent.kinds.tcf_dialog import uses_tcf
from consent.pixels import PIXELS, allowed_pixels
from consent.tcf.api import api_state
from episodes.sdk import SiteRequest

register = template.Library()


@register.inclusion_tag("consent/footer.html", takes_context=True)
def cookie_settings_link(context: template.RequestContext) -> dict[str, Any]:
    """Gives a site the CMP: the link that reopens it, and the pixels that consent allows."""
    return {"pixels": allowed_pixels(context["request"])}


@register.inclusion_tag("consent/tcf_api.html")
def tcf_api(request: SiteRequest) -> dict[str, Any]:
    """Gives a TCF site `window.__tcfapi`. It comes before the site's own scripts, which may call it at once."""
    return {"state": api_state(request) if uses_tcf(request.episode, request.site.host) else None}


@register.inclusion_tag("consent/trackers.html")
def tracker_indicator() -> dict[str, Any]:
    """Shows which pixels this page really loaded, which only DevTools could otherwise tell."""
    return {"categories": list(PIXELS)}
