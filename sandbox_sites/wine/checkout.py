"""This module holds the checkout and the orders. Neither needs an account: they are kept for this browser."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from episodes.sdk import SiteRequest
from interruptions.kinds.region_selector import current_country
from sandbox_sites.common.addresses import AddressForm
from sandbox_sites.common.cards import PaymentForm
from sandbox_sites.wine import basket, orders
from sandbox_sites.wine.forms import DeliveryForm
from sandbox_sites.wine.models import Order
from sandbox_sites.wine.views import render_page


def delivery(request: SiteRequest) -> HttpResponse:
    episode, country = request.episode, current_country(request)
    if not basket.contents(episode):
        return HttpResponseRedirect("/basket")
    begun = Order.last_unpaid(episode)
    form = DeliveryForm(request.POST or None, initial=vars(begun) | begun.address if begun else None)
    if form.is_valid():
        typed = form.cleaned_data
        order = orders.start_checkout(episode, form.address, country, typed["email"], typed["message"])
        return HttpResponseRedirect(f"/checkout/{order.reference}")
    return render_page(request, "delivery", form=form, country=country)


def payment(request: SiteRequest, reference: str) -> HttpResponse:
    order = get_object_or_404(Order.of(request.episode), reference=reference)
    if not order.paid_at:
        form = PaymentForm(request.POST or None, episode=request.episode)
        if not form.is_valid():
            return render_page(request, "payment", form=form, order=order)
        orders.place(order, form.card)
        messages.success(request, "Thank you. Your order is placed.")
    return HttpResponseRedirect(f"/orders/{reference}")


def order_list(request: SiteRequest) -> HttpResponse:
    return render_page(request, "orders", orders=Order.paid(request.episode).reverse())


def order_page(request: SiteRequest, reference: str) -> HttpResponse:
    return render_page(request, "order", order=get_object_or_404(Order.paid(request.episode), reference=reference))


def change_address(request: SiteRequest, reference: str) -> HttpResponse:
    order = get_object_or_404(Order.paid(request.episode), reference=reference)
    if not order.is_shipped:
        form = AddressForm(request.POST or None, initial=order.address)
        if not form.is_valid():
            return render_page(request, "address", form=form, order=order)
        orders.redirect(order, form.address)
        messages.success(request, "We will send it to the new address.")
    return HttpResponseRedirect(f"/orders/{reference}")
