from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes.events import PageFocused, PageRequested
from episodes.live import hint
from episodes.sdk import SiteRequest, background, log, logged
from interruptions import engine, stray_clicks
from interruptions.attention import has_attention
from interruptions.drawing import page_state, web_styles
from outside_site.events import SiteNamed

MAX_NAME_LENGTH = 30
MAX_PATH_LENGTH = 2_000


@background
def overlay(request: SiteRequest) -> HttpResponse:
    """Gives the content of the overlay's shadow root. The theme is set there, since the app has none for us."""
    return render(request, "outside/overlay.html", {"styles": web_styles().replace(":root", ":host")})


@background
@require_POST
def page_reported(request: SiteRequest) -> HttpResponse:
    """Takes a page's word that it has opened, has changed its address or has sent a form."""
    episode, site, is_form = request.episode, request.site.host, "form" in request.POST
    if not logged(episode, SiteNamed):
        name = request.POST.get("name", "").strip()
        log(episode, SiteNamed(name=name if len(name) <= MAX_NAME_LENGTH else ""))
    if is_form:
        stray_clicks.keep_all(episode, request)
    path = request.POST.get("path", "/")[:MAX_PATH_LENGTH]
    log(episode, PageRequested(site=site, method="POST" if is_form else "GET", path=path))
    engine.advance(episode, pages_only=is_form)
    hint(episode)
    return JsonResponse(page_state(episode, site))


@background
@require_POST
def page_focused(request: SiteRequest) -> HttpResponse:
    if not has_attention(request.episode, request.site.host):
        log(request.episode, PageFocused(site=request.site.host))
    return HttpResponse(status=204)
