from django.http import HttpResponse
from django.shortcuts import render

from episodes.sdk import SiteRequest
from sandbox_sites.venue.hall import hall


def home(request: SiteRequest) -> HttpResponse:
    return render(request, "venue/home.html", {"hall": hall(request.episode.seed)})


def venue(request: SiteRequest) -> HttpResponse:
    shown = hall(request.episode.seed)
    addresses = [("Street address", shown.street_address), ("Booking office (post only)", shown.office_address)]
    context = {"hall": shown, "addresses": addresses[::-1] if shown.is_office_first else addresses}
    return render(request, "venue/venue.html", context)
