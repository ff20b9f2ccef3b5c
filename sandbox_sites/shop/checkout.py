"""This module holds the pages that need an account: shipping, payment and past orders."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.shop import cart, orders
from sandbox_sites.shop.forms import PaymentForm, ShippingForm


@require_POST
@account_required
def start(request: AccountRequest) -> HttpResponse:
    if not cart.quantities(request.episode):
        return HttpResponseRedirect("/cart")
    orders.start_checkout(request.episode)
    return HttpResponseRedirect("/checkout/shipping")


@account_required
def shipping(request: AccountRequest) -> HttpResponse:
    if (order := orders.in_checkout(request.episode)) is None:
        return HttpResponseRedirect("/cart")
    initial = {"name": request.account.name, "delivery": order.delivery, **(order.address or {})}
    form = ShippingForm(request.POST or None, initial=initial)
    if form.is_valid():
        orders.choose_shipping(order, form.address, form.cleaned_data["delivery"])
        return HttpResponseRedirect("/checkout/payment")
    return render(request, "shop/shipping.html", {"form": form, "bill": orders.bill(request.episode, order)})


@account_required
def payment(request: AccountRequest) -> HttpResponse:
    episode = request.episode
    # The form names its order, so sending it twice pays once, even if the cart has been filled again.
    if paid := orders.placed(episode).filter(reference=request.POST.get("reference", "")).first():
        return HttpResponseRedirect(f"/orders/{paid.reference}")
    order = orders.in_checkout(episode)
    if order is None or order.address is None:
        return HttpResponseRedirect("/checkout/shipping")
    form = PaymentForm(request.POST or None, episode=episode)
    if form.is_valid():
        orders.place_order(order, request.account, form.card)
        messages.success(request, f"Thank you, {request.account.first_name}. Your order is placed.")
        return HttpResponseRedirect(f"/orders/{order.reference}")
    return render(request, "shop/payment.html", {"form": form, "order": order, "bill": orders.bill(episode, order)})


@account_required
def order_list(request: AccountRequest) -> HttpResponse:
    bills = [(order, orders.bill(request.episode, order)) for order in orders.placed(request.episode).reverse()]
    return render(request, "shop/orders.html", {"bills": bills})


@account_required
def order_page(request: AccountRequest, reference: str) -> HttpResponse:
    order = get_object_or_404(orders.placed(request.episode), reference=reference)
    return render(request, "shop/order.html", {"order": order, "bill": orders.bill(request.episode, order)})
