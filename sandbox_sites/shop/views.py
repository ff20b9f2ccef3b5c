"""These views browse the range, and fill the cart."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes.sdk import SiteRequest
from sandbox_sites.common.content import item_or_404
from sandbox_sites.common.selling import sold_out
from sandbox_sites.shop import cart, orders
from sandbox_sites.shop.forms import AddToCartForm, CartLineForm
from sandbox_sites.shop.products import DEPARTMENTS, Product, products, search

PAGE_SIZE = 12
SORTS: dict[str, Callable[[Product], Any]] = {
    "featured": lambda product: 0,
    "cheapest": lambda product: product.price,
    "dearest": lambda product: -product.price,
    "top-rated": lambda product: -product.rating,
}


def home(request: SiteRequest) -> HttpResponse:
    shelf = products(request.episode.seed).values()
    context = {
        "by_shape": {product.family.shape: product for product in shelf},
        "faces": {product.family.department: product for product in shelf},
        "popular": sorted(shelf, key=lambda product: -product.reviews)[:10],
    }
    return render(request, "shop/home.html", context)


def listing(request: SiteRequest, department: str | None = None) -> HttpResponse:
    if department and department not in DEPARTMENTS:
        raise Http404
    query = request.GET.get("q", "").strip()
    gone = sold_out(request.episode, "shop")
    in_stock = (each for each in search(request.episode.seed, query, request.site.title) if each.sku not in gone)
    found = [each for each in in_stock if department in (None, each.family.department)]
    sort = request.GET["sort"] if request.GET.get("sort") in SORTS else "featured"
    context = {
        "heading": f"Results for “{query}”" if query else DEPARTMENTS.get(department or "", "All products"),
        "page": Paginator(sorted(found, key=SORTS[sort]), PAGE_SIZE).get_page(request.GET.get("page")),
        "sorts": SORTS,
        "sort": sort,
    }
    return render(request, "shop/listing.html", context)


def product_page(request: SiteRequest, sku: str) -> HttpResponse:
    episode, product = request.episode, _product(request, sku)
    form = AddToCartForm(request.POST or None, in_cart=cart.quantities(episode).get(sku, 0))
    is_sold_out = sku in sold_out(episode, "shop")
    if form.is_valid() and not is_sold_out:
        cart.set_quantity(episode, product, form.in_cart + form.cleaned_data["quantity"])
        added = f"Added {form.cleaned_data['quantity']} × {product.name} to your cart."
        messages.success(request, added, extra_tags=sku)
        return HttpResponseRedirect("/cart")
    shelf = products(episode.seed).values()
    sizes = {each.size: each for each in shelf if each.family == product.family}
    context = {
        "product": product,
        "form": form,
        "is_sold_out": is_sold_out,
        "sizes": [sizes[size] for size in product.family.sizes],
        "related": [each for each in shelf if each.family != product.family][:5],
        "arrives_on": orders.bill(episode).arrives_on,
    }
    return render(request, "shop/product.html", context)


def cart_page(request: SiteRequest) -> HttpResponse:
    if request.method != "POST":
        gone = sold_out(request.episode, "shop")
        still_true = [each for each in messages.get_messages(request) if each.extra_tags not in gone]
        context = {"bill": orders.bill(request.episode), "most": cart.MAX_QUANTITY, "messages": still_true}
        return render(request, "shop/cart.html", context)
    form = CartLineForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No button of the cart sends that.")
    cart.set_quantity(request.episode, _product(request, form.cleaned_data["sku"]), form.cleaned_data["quantity"])
    return HttpResponseRedirect("/cart")


def _product(request: SiteRequest, sku: str) -> Product:
    return item_or_404(products(request.episode.seed), sku)
