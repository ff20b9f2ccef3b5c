from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from consent.kinds.cookie_settings import CookieSettings
from consent.kinds.tcf_dialog import TcfSettings, uses_tcf
from consent.pixels import PIXELS, PixelFired
from consent.tcf.api import api_state
from episodes.sdk import SiteRequest, background
from interruptions import engine
from interruptions.beacons import log_beacon

BLANK_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


@require_POST
def open_settings(request: SiteRequest) -> HttpResponse:
    episode, site = request.episode, request.site.host
    kind = TcfSettings if uses_tcf(episode, site) else CookieSettings
    engine.schedule(episode, kind(site=site)).show()
    return HttpResponse(status=204)


@background
def pixel(request: SiteRequest, category: str) -> HttpResponse:
    if category not in PIXELS:
        raise Http404
    log_beacon(request.episode, PixelFired(site=request.site.host, category=category))
    return HttpResponse(BLANK_PICTURE, content_type="image/svg+xml")


@background
def tcf_state(request: SiteRequest) -> HttpResponse:
    return JsonResponse(api_state(request))
