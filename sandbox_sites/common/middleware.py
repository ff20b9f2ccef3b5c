"""A form that is sent twice in a row, as by a slow double click, acts once."""

from collections.abc import Callable
from hashlib import sha256
from typing import cast

from django.http import HttpRequest, HttpResponse

from episodes.sdk import SiteRequest
from sandbox_sites.common.models import Submission

Handler = Callable[[HttpRequest], HttpResponse]

TOKEN_FIELD = "csrfmiddlewaretoken"


def replay_repeated_forms(get_response: Handler) -> Handler:
    """Answers a repeat with the first one's redirect and cookies, since the browser may have dropped those.

    Django masks the CSRF token afresh for each page, so the same form on a page that was loaded again is no repeat.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if not hasattr(request, "episode") or TOKEN_FIELD not in request.POST:
            return get_response(request)
        request = cast(SiteRequest, request)
        submissions = Submission.of(request.episode)
        form = {"fingerprint": _fingerprint(request), "url": request.build_absolute_uri()}
        if first := submissions.filter(**form).first():
            return _replay(first)
        response = get_response(request)
        if "Location" in response:
            cookies = [morsel.OutputString() for morsel in response.cookies.values()]
            submissions.exclude(fingerprint=form["fingerprint"]).delete()
            submissions.create(**form, status=response.status_code, location=response["Location"], cookies=cookies)
        return response

    return middleware


def _fingerprint(request: SiteRequest) -> str:
    """Each action settles before the next, so what a later one sends is meant."""
    files = [(name, file.name, file.size) for name, listed in request.FILES.lists() for file in listed]
    return sha256(repr((request.episode.steps, list(request.POST.lists()), files)).encode()).hexdigest()


def _replay(submission: Submission) -> HttpResponse:
    response = HttpResponse(status=submission.status, headers={"Location": submission.location})
    for cookie in submission.cookies:
        response.cookies.load(cookie)
    return response
