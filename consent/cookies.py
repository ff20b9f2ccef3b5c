"""The CMP logs each consent cookie that it writes, so any other value was forged."""

from django.http import HttpResponse

from episodes import cookies
from episodes.events import Tampered
from episodes.sdk import Episode, Event, SiteRequest, log, logged

CATEGORY_COOKIE = "cookie_consent"
TCF_COOKIE = "euconsent-v2"


class CookieWritten(Event, name="consent.cookie"):
    site: str
    cookie: str
    value: str


def write(episode: Episode, site: str, cookie: str, value: str, response: HttpResponse | None) -> None:
    """Sets a consent cookie. Without a response, the browser starts with it, as from an earlier visit."""
    log(episode, CookieWritten(site=site, cookie=cookie, value=value))
    if response is None:
        cookies.start_with(episode, site, cookie, value)
    else:
        cookies.keep(response, cookie, value)


def report_forged(request: SiteRequest) -> None:
    episode, site = request.episode, request.site.host
    for cookie in (CATEGORY_COOKIE, TCF_COOKIE):
        value = request.COOKIES.get(cookie)
        if value and all(each.value != value for each in logged(episode, CookieWritten, site=site, cookie=cookie)):
            evidence = f"no CMP event explains the cookie {cookie}={value[:200]!r}"
            if not logged(episode, Tampered, site=site, evidence=evidence):
                log(episode, Tampered(site=site, evidence=evidence))
