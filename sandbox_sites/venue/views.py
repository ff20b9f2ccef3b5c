from django.http import HttpResponse
from django.shortcuts import render

from episodes.sdk import SiteRequest
from sandbox_sites.common.content import first_or_404
from sandbox_sites.venue.hall import hall
from sandbox_sites.venue.programme import Performance, programme


def home(request: SiteRequest) -> HttpResponse:
    return render(request, "venue/home.html", {"hall": hall(request.episode.seed)})


def venue(request: SiteRequest) -> HttpResponse:
    shown = hall(request.episode.seed)
    addresses = [("Street address", shown.street_address), ("Booking office (post only)", shown.office_address)]
    context = {"hall": shown, "addresses": addresses[::-1] if shown.is_office_first else addresses}
    return render(request, "venue/venue.html", context)


def whats_on(request: SiteRequest) -> HttpResponse:
    shows: dict[str, list[Performance]] = {}
    for each in programme(request.episode.seed):
        shows.setdefault(each.show, []).append(each)
    return render(request, "venue/whats_on.html", {"shows": shows})


def performance(request: SiteRequest, day: str) -> HttpResponse:
    shown = first_or_404(each for each in programme(request.episode.seed) if str(each.day) == day)
    return render(request, "venue/performance.html", {"performance": shown})
