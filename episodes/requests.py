from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from episodes.models import Account, Episode
from episodes.sites import Site

View = TypeVar("View", bound=Callable[..., object])


class SiteRequest(HttpRequest):
    """This is a request to a sandbox site. It runs in one transaction, with its episode locked."""

    episode: Episode
    site: Site  # type: ignore[assignment]  # the stubs expect django.contrib.sites
    urlconf: str
    is_embedded: bool
    """A device shows the site in a frame."""


class AccountRequest(SiteRequest):
    account: Account


def background(view: View) -> View:
    """Marks a view that is no page, such as a picture or a pixel: no interruption sees it or holds it back."""
    view.is_background = True  # type: ignore[attr-defined]
    return view


def is_page(request: HttpRequest, view: Callable[..., object]) -> bool:
    return hasattr(request, "episode") and not getattr(view, "is_background", False)


def on_site(request: HttpRequest, url: str | None) -> str:
    """Returns the address if it is on the request's own site, or else that site's front page."""
    is_safe = url and url.isprintable() and url_has_allowed_host_and_scheme(url, request.get_host())
    return url if url and is_safe else "/"


def back(request: HttpRequest) -> HttpResponseRedirect:
    return HttpResponseRedirect(on_site(request, request.headers.get("Referer")))


def as_download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    return HttpResponse(content, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})
