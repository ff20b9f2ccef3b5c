from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from django.http import HttpRequest, HttpResponse

from episodes.events import PageRequested, log
from episodes.live import hint
from episodes.middleware import READING, attachment_name, refusal
from episodes.requests import SiteRequest, back, is_page
from interruptions import engine, stray_clicks


class InterruptionMiddleware:
    """Lets a page request set off interruptions, holds back what a blocking one guards, and lets one reply."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if not hasattr(request, "episode"):
            return response
        request = cast(SiteRequest, request)
        if attachment_name(response):
            answers = stray_clicks.keep_all(request.episode, request)
            is_blocked = engine.is_blocked(request.episode, request.site.host)
            response = _with_cookies(back(request) if is_blocked else response, answers)
        if not request.episode.is_stepped:
            hint(request.episode)  # no action ends in real time, so the sockets look for what is due
        return response

    def process_view(
        self, request: SiteRequest, view: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if not is_page(request, view):
            return None
        episode, site = request.episode, request.site.host
        is_change = request.method not in READING
        answers = stray_clicks.keep_all(episode, request) if is_change else []
        log(episode, PageRequested(site=site, method=request.method or "", path=request.path))
        # A form that was sent in good faith is not lost to a timer that runs out on the way.
        engine.advance(episode, pages_only=is_change)
        run_view = partial(view, request, *args, **kwargs)
        if is_change and engine.is_blocked(episode, site):
            response: HttpResponse | None = _held_back(request)
        else:
            response = engine.intercept(request, run_view)
        return _with_cookies(response or run_view(), answers) if answers else response


def _with_cookies(response: HttpResponse, answers: Sequence[HttpResponse]) -> HttpResponse:
    for answer in answers:
        response.cookies.update(answer.cookies)
    return response


def _held_back(request: SiteRequest) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", ""):
        return HttpResponse(status=204)  # the browser stays on the filled form, under the interruption
    return refusal(request, 409, "That change was held back", "Answer the message on the page first.")
