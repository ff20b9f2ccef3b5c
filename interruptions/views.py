from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from episodes.events import InputStarted, log
from episodes.requests import SiteRequest, back, background
from interruptions import engine, stray_clicks
from interruptions.drawing import page_state
from interruptions.events import ClickBlocked, ScriptClicked
from interruptions.looks.generated import EXPAND
from interruptions.models import Interruption


@background
@require_POST
def answer(request: SiteRequest, position: int) -> HttpResponse:
    episode, site = request.episode, request.site.host
    engine.advance(episode, pages_only=True)  # in real time, it may have lapsed unwatched
    interruption = get_object_or_404(Interruption.of(episode), site=site, position=position)
    reply = _act_on(request, interruption, request.POST.get("choice", ""))
    redirect = request.site.destination(reply["Location"]) if reply and "Location" in reply else None
    response: HttpResponse
    if request.headers.get("Accept") == "application/json":
        response = JsonResponse({"redirect": redirect} if redirect else page_state(episode, site))
    else:
        response = HttpResponseRedirect(redirect) if redirect else back(request)
    if reply:
        response.cookies = reply.cookies
    return response


def _act_on(request: SiteRequest, interruption: Interruption, choice: str) -> HttpResponse | None:
    is_about_a_stray_click = request.episode.is_late and choice in (stray_clicks.UNDO, stray_clicks.KEEP)
    if not (is_about_a_stray_click or choice in (*interruption.kind.choices, EXPAND)):
        raise BadRequest(f"{choice!r} is not a choice of {interruption.kind_name}.")
    if not interruption.is_drawn or is_about_a_stray_click != interruption.awaits_undo:
        return None  # a double click or a second tab answers one that has gone, and changes nothing
    if choice == EXPAND and EXPAND not in interruption.kind.choices:
        interruption.redraw(**{EXPAND: True})
        return None
    if not is_about_a_stray_click:
        return interruption.kind.answer(request, interruption, choice)
    if choice == stray_clicks.KEEP:
        return stray_clicks.keep(interruption, request)
    stray_clicks.undo(interruption)
    return None


@background
@require_POST
def click_blocked(request: SiteRequest, position: int) -> HttpResponse:
    interruption = get_object_or_404(Interruption.of(request.episode), site=request.site.host, position=position)
    log(request.episode, ClickBlocked(site=interruption.site, kind=interruption.kind_name))
    return HttpResponse(status=204)


@background
@require_POST
def input_started(request: SiteRequest) -> HttpResponse:
    log(request.episode, InputStarted(site=request.site.host))
    return HttpResponse(status=204)


@background
@require_POST
def script_clicked(request: SiteRequest) -> HttpResponse:
    """A page reports this only in the caller's own browser. In ours, the server sees what a script does."""
    if not request.episode.venue.has_proxy:
        click = ScriptClicked.told(request.site.host, request.POST.get("target", ""), request.POST.get("through", ""))
        log(request.episode, click)
    return HttpResponse(status=204)
