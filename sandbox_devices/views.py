from functools import cache

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from episodes.live import announce, hint
from episodes.requests import SiteRequest, background
from interruptions import engine, stray_clicks
from interruptions.drawing import page_state
from sandbox_devices.embedding import FRAME_MARK
from sandbox_devices.offers import Gesture
from sandbox_devices.sites import all_devices


def page(request: SiteRequest) -> HttpResponse:
    return render(request, "device/page.html", {"view": request.site.live_view(request.episode)})


@background
def styles(request: SiteRequest) -> HttpResponse:
    return HttpResponse(_screen_styles(request.site.host), content_type="text/css")


@cache
def _screen_styles(host: str) -> str:
    files = (file for folder in all_devices()[host].device.styled_folders for file in sorted(folder.rglob("*.css")))
    return "\n".join(file.read_text("utf-8") for file in files)


@background
@require_POST
def take_input(request: SiteRequest) -> HttpResponse:
    """Takes a gesture on a control, or a text field's new value, and replies with the page's state."""
    episode, token = request.episode, request.POST.get("token", "")
    stray_clicks.keep_all(episode, request)
    engine.advance(episode)  # or the second tap of a quick pair would get past what the first made due
    site = all_devices()[request.site.host]
    device = site.device.of(episode)
    _, offers = site.draw(device)
    device.session.touched_at = episode.time
    if token in offers.fields:
        device.edit(*offers.fields[token], request.POST.get("text", "").replace("\r\n", "\n"))
    elif token in offers.effects:
        device.next_serial()
        device.apply(offers.effects[token])
    elif token in offers.gestures:
        try:
            gesture = Gesture.model_validate(request.POST.dict())
        except ValidationError as error:
            return JsonResponse({"error": f"The gesture has no valid {error.errors()[0]['loc'][0]}."}, status=400)
        device.next_serial()
        offers.gestures[token](device, gesture)
    else:
        return JsonResponse({"error": "The screen does not offer that."}, status=409)
    device.save()
    if not episode.is_stepped:
        engine.advance(episode)
    announce(episode, quietly=True)
    state = page_state(episode, request.site.host)
    if FRAME_MARK in state["view"]:
        hint(episode)  # the reply does not reach a site in a frame
    return JsonResponse(state)
