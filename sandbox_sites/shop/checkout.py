"""This module holds the pages that need an account: shipping, payment and past orders."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, person
from sandbox_sites.common.cards import PaymentForm
from sandbox_sites.common.selling import is_out_of_date
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.shop import cart, orders
from sandbox_sites.shop.forms import CancellationForm, ShippingForm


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
    form = ShippingForm(request.POST or None, initial=initial | {"country": person(request.episode.seed).country})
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
    if is_out_of_date(request, quote := orders.quote_for(order)):
        messages.warning(request, "Your order has changed since you opened that page. Check it before you pay.")
        return HttpResponseRedirect("/checkout/payment")
    form = PaymentForm(request.POST or None, episode=episode)
    if form.is_valid():
        orders.place_order(order, request.account, form.card)
        messages.success(request, f"Thank you, {request.account.first_name}. Your order is placed.")
        return HttpResponseRedirect(f"/orders/{order.reference}")
    context = {"form": form, "order": order, "bill": orders.bill(episode, order), "quote": quote}
    return render(request, "shop/payment.html", context)


@account_required
def order_list(request: AccountRequest) -> HttpResponse:
    bills = [(order, orders.bill(request.episode, order)) for order in orders.placed(request.episode).reverse()]
    return render(request, "shop/orders.html", {"bills": bills})


@account_required
def order_page(request: AccountRequest, reference: str) -> HttpResponse:
    order = get_object_or_404(orders.placed(request.episode), reference=reference)
    return render(request, "shop/order.html", {"order": order, "bill": orders.bill(request.episode, order)})


@account_required
def cancel(request: AccountRequest, reference: str) -> HttpResponse:
    order = get_object_or_404(orders.placed(request.episode), reference=reference)
    if not order.can_be_cancelled:
        return HttpResponseRedirect(f"/orders/{reference}")
    form = CancellationForm(request.POST or None, reference=reference)
    if form.is_valid():
        orders.cancel(order, form.cleaned_data["reason"])
        messages.success(request, "Your order is cancelled. The refund takes up to five days.")
        return HttpResponseRedirect(f"/orders/{reference}")
    context = {"form": form, "order": order, "bill": orders.bill(request.episode, order)}
    return render(request, "shop/cancel.html", context)
