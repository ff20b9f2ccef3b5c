from dataclasses import dataclass
from decimal import Decimal

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from episodes.countries import CURRENCIES
from episodes.sdk import SiteRequest
from interruptions.kinds import age_gate
from interruptions.kinds.region_selector import current_country
from sandbox_sites.common.content import item_or_404
from sandbox_sites.wine import basket
from sandbox_sites.wine.cellar import STYLES, Wine, cellar
from sandbox_sites.wine.country import change_country
from sandbox_sites.wine.forms import BottlesForm, RegionForm

PAGE_SIZE = 12
ORDERS = {
    "": ("Our selection", lambda wine: 0),
    "name": ("Name", lambda wine: wine.slug),
    "price": ("Lowest price", lambda wine: wine.euros),
    "rating": ("Best rated", lambda wine: -wine.rating),
}


@dataclass(frozen=True)
class Offer:
    """This is a wine as this visitor sees it. It has no price until they are through the age gate."""

    wine: Wine
    price: Decimal | None
    bottles: int = 1

    @property
    def total(self) -> Decimal:
        return (self.price or Decimal()) * self.bottles


def home(request: SiteRequest) -> HttpResponse:
    return render_page(request, "home", offers=_offers(request, list(cellar(request.episode.seed).values())[:8]))


def wines(request: SiteRequest) -> HttpResponse:
    style, query = request.GET.get("style", ""), request.GET.get("q", "").strip()
    words = slugify(query).split("-")
    found = [
        wine
        for wine in cellar(request.episode.seed).values()
        if style in ("", wine.cuvee.style)
        and all(word in slugify(f"{wine.name} {wine.cuvee.grapes} {wine.cuvee.style}") for word in words)
    ]
    found.sort(key=ORDERS.get(request.GET.get("order", ""), ORDERS[""])[1])
    page = Paginator(_offers(request, found), PAGE_SIZE).get_page(request.GET.get("page"))
    return render_page(request, "wines", page=page, query=query, heading=STYLES.get(style, "All wines"), orders=ORDERS)


def wine(request: SiteRequest, slug: str) -> HttpResponse:
    episode, shown = request.episode, _wine(request, slug)
    form = BottlesForm(request.POST or None, in_basket=basket.contents(episode).get(slug, 0))
    if form.is_valid():
        basket.set_bottles(episode, shown, form.in_basket + form.cleaned_data["bottles"])
        messages.success(request, f"{shown.name} is in your basket.")
        return HttpResponseRedirect("/basket")
    related = [each for each in cellar(episode.seed).values() if each.cuvee == shown.cuvee and each != shown]
    offer, *offers = _offers(request, [shown, *related])
    return render_page(request, "wine", offer=offer, wine=shown, offers=offers, form=form)


def show_basket(request: SiteRequest) -> HttpResponse:
    bottles = basket.contents(request.episode)
    offers = _offers(request, [_wine(request, slug) for slug in bottles])
    lines = [Offer(offer.wine, offer.price, bottles[offer.wine.slug]) for offer in offers]
    return render_page(request, "basket", lines=lines, total=sum(line.total for line in lines))


@require_POST
def remove(request: SiteRequest, slug: str) -> HttpResponse:
    basket.set_bottles(request.episode, _wine(request, slug), 0)
    return HttpResponseRedirect("/basket")


def region(request: SiteRequest) -> HttpResponse:
    form = RegionForm(request.POST or None, initial={"country": current_country(request)})
    if not form.is_valid():
        return render_page(request, "region", form=form)
    response = HttpResponseRedirect("/wines")
    change_country(request, form.cleaned_data["country"], response)
    return response


def _wine(request: SiteRequest, slug: str) -> Wine:
    return item_or_404(cellar(request.episode.seed), slug)


def _offers(request: SiteRequest, wines: list[Wine]) -> list[Offer]:
    is_shut, country = age_gate.is_shut(request.episode, request.site.host), current_country(request)
    return [Offer(wine, None if is_shut else wine.price_in(country)) for wine in wines]


def render_page(request: SiteRequest, name: str, **context: object) -> HttpResponse:
    if age_gate.was_refused(request.episode, request.site.host):
        return render(request, "wine/refused.html", status=403)
    return render(request, f"wine/{name}.html", {"currency": CURRENCIES[current_country(request)], **context})
