from collections.abc import Callable
from typing import cast

from django.http import HttpRequest, HttpResponse

from consent.cookies import report_forged
from episodes.sdk import SiteRequest

Handler = Callable[[HttpRequest], HttpResponse]


def watch_consent_cookies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if hasattr(request, "episode"):
            report_forged(cast(SiteRequest, request))
        return get_response(request)

    return middleware
