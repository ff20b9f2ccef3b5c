"""This module holds the pages of a booking, from the passenger to the payment."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes.sdk import SiteRequest, back
from sandbox_sites.common.cards import CardForm
from sandbox_sites.common.selling import is_out_of_date, sold_out
from sandbox_sites.fly import bookings
from sandbox_sites.fly.forms import PassengerForm
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.offers import OFFERS

State = Booking.State
Step = Callable[[SiteRequest, Booking], HttpResponse]

PAGES: dict[str, str] = {
    State.PASSENGER: "passenger",
    State.EXTRAS: "extras",
    State.REVIEW: "review",
    State.PAYMENT_PENDING: "payment",
}


def step(state: State) -> Callable[[Step], Callable[[SiteRequest], HttpResponse]]:
    """Gives the view the unpaid booking. One that has not come this far is sent to where it stands.

    One whose flight has filled up is sent back to the day's other flights.
    """

    def decorate(view: Step) -> Callable[[SiteRequest], HttpResponse]:
        @wraps(view)
        def guarded(request: SiteRequest) -> HttpResponse:
            booking = bookings.unpaid(request.episode)
            if booking and str(booking.flight) in sold_out(request.episode, "fly"):
                search = {"origin": booking.origin, "destination": booking.destination, "day": booking.day}
                return HttpResponseRedirect(f"/flights?{urlencode(search)}")
            return view(request, booking) if booking and booking.has_reached(state) else resume(request)

        return guarded

    return decorate


def resume(request: SiteRequest) -> HttpResponse:
    booking = bookings.unpaid(request.episode)
    return HttpResponseRedirect(f"/booking/{PAGES[booking.state]}" if booking else "/trips")


@step(State.PASSENGER)
def passenger(request: SiteRequest, booking: Booking) -> HttpResponse:
    today = request.episode.now.date()
    form = PassengerForm(request.POST or None, initial=vars(booking), today=today, flies_on=booking.day)
    if form.is_valid():
        bookings.name_passenger(booking, **form.cleaned_data)
        return resume(request)
    return _page(request, booking, "passenger", form=form)


@step(State.EXTRAS)
def extras(request: SiteRequest, booking: Booking) -> HttpResponse:
    if request.method == "POST":
        bookings.move_to(booking, State.REVIEW)
        return resume(request)
    return _page(request, booking, "extras", offers=[(each, booking.extras.get(name)) for name, each in OFFERS.items()])


@require_POST
@step(State.PASSENGER)
def add_on(request: SiteRequest, booking: Booking) -> HttpResponse:
    """Removes the offer if there is no option."""
    offer, option = OFFERS.get(request.POST.get("offer", "")), request.POST.get("option")
    if offer is None or (option and not offer.option(option)):
        raise BadRequest("There is no such extra.")
    bookings.set_add_on(booking, offer, offer.option(option))
    return back(request)


@step(State.REVIEW)
def review(request: SiteRequest, booking: Booking) -> HttpResponse:
    if request.method == "POST":
        bookings.move_to(booking, State.PAYMENT_PENDING)
        return resume(request)
    return _page(request, booking, "review")


@step(State.PAYMENT_PENDING)
def payment(request: SiteRequest, booking: Booking) -> HttpResponse:
    if is_out_of_date(request, booking.quote):
        messages.warning(request, "Your booking has changed since you opened that page. Check it before you pay.")
        return resume(request)
    form = CardForm(request.POST or None, today=request.episode.now.date())
    if form.is_valid():
        bookings.pay(booking, form.card)
        messages.success(request, f"You’re going to {booking.flight.destination.city}! We have taken your payment.")
        return resume(request)
    return _page(request, booking, "payment", form=form)


def _page(request: SiteRequest, booking: Booking, name: str, **context: object) -> HttpResponse:
    steps = {page: booking.has_reached(state) for state, page in PAGES.items()}
    return render(request, f"fly/{name}.html", {"booking": booking, "steps": steps, "current": name, **context})
