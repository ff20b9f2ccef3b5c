"""With late timing, an interruption takes a click that was meant for the page.

The click presses the interruption's main button, and a notice says so and offers Undo. Nothing is acted on until
the agent keeps that answer, changes something else on the site, or ends the episode.
"""

from copy import copy
from typing import cast
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict

from episodes.events import log
from episodes.models import Episode
from episodes.requests import SiteRequest
from episodes.sites import site_of
from interruptions.events import ClickTaken, ClickUndone
from interruptions.models import Interruption

UNDO, KEEP = "undo", "keep"


def take(interruption: Interruption) -> None:
    click = interruption.kind.stray_click(interruption)
    effect = click.effect if click else None
    log(interruption.episode, ClickTaken(site=interruption.site, kind=interruption.kind_name, effect=effect))
    if click:
        interruption.redraw(stray_click=click._asdict())


def undo(interruption: Interruption) -> None:
    log(interruption.episode, ClickUndone(site=interruption.site, kind=interruption.kind_name))
    interruption.redraw(stray_click=None)


def keep(interruption: Interruption, request: SiteRequest | None = None) -> HttpResponse | None:
    """Gives the kind the form that the click would have sent, and returns its response."""
    fields = interruption.state["stray_click"]["fields"]
    sent = cast(SiteRequest, copy(request) if request else SiteRequest())
    sent.episode, sent.site = interruption.episode, site_of(interruption.episode, interruption.site)
    sent.POST = QueryDict(urlencode(fields))
    interruption.redraw(stray_click=None)
    return interruption.kind.answer(sent, interruption, fields["choice"])


def keep_all(episode: Episode, request: SiteRequest | None = None) -> list[HttpResponse]:
    """Keeps the answers that were not undone: those on the request's site or, with no request, all."""
    rows = Interruption.of(episode).filter(outcome="") if episode.is_late else ()
    waiting = [row for row in rows if row.awaits_undo and (not request or row.site == request.site.host)]
    return [response for row in waiting if (response := keep(row, request))]
