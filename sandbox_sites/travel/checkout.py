"""This module holds the checkout and the bookings. Neither needs an account: they are kept for this browser."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render

from episodes.sdk import SiteRequest
from sandbox_sites.common.cards import PaymentForm
from sandbox_sites.common.content import first_or_404
from sandbox_sites.common.purchases import ConfirmationForm
from sandbox_sites.travel import bookings
from sandbox_sites.travel.forms import PartyForm
from sandbox_sites.travel.holidays import brochure
from sandbox_sites.travel.models import Booking


def party(request: SiteRequest, slug: str, day: str) -> HttpResponse:
    episode = request.episode
    holiday = first_or_404(each for each in brochure(episode.seed) if each.slug == slug)
    departure = first_or_404(each for each in holiday.departures if str(each.day) == day)
    begun, rooms = Booking.last_unpaid(episode), bookings.rooms_left(episode, holiday, departure)
    form = PartyForm(request.POST or None, initial=vars(begun) if begun else None, rooms_left=rooms)
    if form.is_valid():
        booking = bookings.start_checkout(episode, holiday, departure, **form.cleaned_data)
        return HttpResponseRedirect(f"/checkout/{booking.reference}")
    return render(request, "travel/party.html", {"form": form, "holiday": holiday, "departure": departure})


def payment(request: SiteRequest, reference: str) -> HttpResponse:
    booking = get_object_or_404(Booking.of(request.episode), reference=reference)
    if booking.paid_at:
        return HttpResponseRedirect("/bookings")
    if not bookings.still_fits(booking):
        messages.warning(request, "That date no longer has enough rooms. We have charged you nothing for it.")
        return HttpResponseRedirect(f"/holidays/{booking.slug}")
    form = PaymentForm(request.POST or None, episode=request.episode)
    if form.is_valid():
        bookings.pay(booking, form.card)
        messages.success(request, f"You’re off to {booking.holiday.name}. Your reference is {reference}.")
        return HttpResponseRedirect("/bookings")
    return render(request, "travel/payment.html", {"form": form, "booking": booking})


def booking_list(request: SiteRequest) -> HttpResponse:
    return render(request, "travel/bookings.html", {"bookings": Booking.paid(request.episode).reverse()})


def cancel(request: SiteRequest, reference: str) -> HttpResponse:
    booking = get_object_or_404(Booking.paid(request.episode), reference=reference)
    if not booking.is_cancelled:
        form = ConfirmationForm(request.POST or None, reference=reference)
        if not form.is_valid():
            return render(request, "travel/cancel.html", {"form": form, "booking": booking})
        bookings.cancel(booking)
        messages.success(request, f"Your holiday at {booking.holiday.name} is cancelled.")
    return HttpResponseRedirect("/bookings")
