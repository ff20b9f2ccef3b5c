from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from episodes.sdk import SiteRequest, background
from sandbox_sites.common.content import first_or_404
from sandbox_sites.travel.bookings import rooms_left
from sandbox_sites.travel.forms import SearchForm
from sandbox_sites.travel.holidays import SCENES, brochure
from sandbox_sites.travel.scenery import LIGHTS


def home(request: SiteRequest) -> HttpResponse:
    context = {"form": SearchForm(), "holidays": brochure(request.episode.seed)[:6], "scenes": SCENES}
    return render(request, "travel/home.html", context)


def search(request: SiteRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    form.full_clean()
    found = sorted(filter(form.allows, brochure(request.episode.seed)), key=lambda each: each.price)
    return render(request, "travel/search.html", {"form": form, "holidays": found})


def holiday(request: SiteRequest, slug: str) -> HttpResponse:
    found = first_or_404(each for each in brochure(request.episode.seed) if each.slug == slug)
    departures = [(each, rooms_left(request.episode, found, each)) for each in found.departures]
    return render(request, "travel/holiday.html", {"holiday": found, "departures": departures})


@background
@cache_control(private=True, max_age=3600)
def picture(request: SiteRequest, scene: str, light: str) -> HttpResponse:
    if scene not in SCENES or light not in LIGHTS:
        raise Http404
    return render(request, "travel/scene.svg", {"scene": scene, "light": LIGHTS[light]}, content_type="image/svg+xml")
