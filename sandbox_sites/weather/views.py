from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from episodes.sdk import SiteRequest, background, log
from sandbox_sites.common.content import item_or_404
from sandbox_sites.weather import alerts, visitor
from sandbox_sites.weather.forecasts import Forecast, forecast
from sandbox_sites.weather.forms import AlertForm, NotificationsForm, PositionForm
from sandbox_sites.weather.models import Alert
from sandbox_sites.weather.places import CAPITALS, PLACES, Place


def home(request: SiteRequest) -> HttpResponse:
    place = visitor.detected_place(request.episode)
    return _forecast_page(request, place, is_home=True)


def city(request: SiteRequest, slug: str) -> HttpResponse:
    return _forecast_page(request, item_or_404(PLACES, slug), is_home=False)


def cities(request: SiteRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = (place for place in PLACES.values() if slugify(query) in slugify(f"{place.name} {place.country}"))
    return render(request, "weather/cities.html", {"query": query, "forecasts": _forecasts(request, found)})


def alert_list(request: SiteRequest) -> HttpResponse:
    own = Alert.of(request.episode).all()
    if request.method != "POST":
        return render(request, "weather/alerts.html", {"alerts": own})
    for alert in own:
        if str(alert) == request.POST.get("delete"):
            alerts.delete(alert)
    return HttpResponseRedirect("/alerts")


def new_alert(request: SiteRequest, slug: str) -> HttpResponse:
    place, form = item_or_404(PLACES, slug), AlertForm(request.POST or None)
    if not form.is_valid():
        return render(request, "weather/new_alert.html", {"place": place, "form": form})
    alerts.add(request.episode, place, **form.cleaned_data)
    messages.success(request, f"Your alert for {place.name} is set.")
    return HttpResponseRedirect("/alerts")


@background
@require_POST
def position(request: SiteRequest) -> HttpResponse:
    form = PositionForm(request.POST)
    if not form.is_valid():
        return JsonResponse(form.errors, status=400)
    visitor.locate(request.episode, **form.cleaned_data)
    return JsonResponse({"located": True})


@background
@require_POST
def position_refused(request: SiteRequest) -> HttpResponse:
    log(request.episode, visitor.PositionRefused())
    return HttpResponse(status=204)


@background
@require_POST
def notifications(request: SiteRequest) -> HttpResponse:
    form = NotificationsForm(request.POST)
    if not form.is_valid():
        return JsonResponse(form.errors, status=400)
    log(request.episode, visitor.NotificationsAnswered(**form.cleaned_data))
    return HttpResponse(status=204)


def _forecasts(request: SiteRequest, places: Iterable[Place]) -> list[Forecast]:
    return [forecast(request.episode.seed, place, request.episode.now) for place in places]


def _forecast_page(request: SiteRequest, place: Place | None, *, is_home: bool) -> HttpResponse:
    seed = request.episode.seed
    context = {
        "forecast": place and forecast(seed, place, request.episode.now),
        "forecasts": _forecasts(request, seed.shuffled("weather/capitals", CAPITALS)),
        "is_home": is_home,
    }
    return render(request, "weather/forecast.html", context)
