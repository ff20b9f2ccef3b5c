"""These views find a flight, and list the trips."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render

from episodes.sdk import SiteRequest
from sandbox_sites.common.content import first_or_404
from sandbox_sites.common.selling import sold_out
from sandbox_sites.fly import bookings, seats
from sandbox_sites.fly.forms import SearchForm
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.timetable import flights

GETAWAYS = {"OPO": "fly/river.svg", "FAO": "fly/beach.svg", "FNC": "fly/island.svg"}


def home(request: SiteRequest) -> HttpResponse:
    seed = request.episode.seed
    day = seed.start.date() + timedelta(days=5)
    getaways = [
        (min(flights(seed, "LIS", code, day), key=lambda flight: flight.fare), picture)
        for code, picture in GETAWAYS.items()
    ]
    return render(request, "fly/home.html", {"form": SearchForm(seed=seed), "getaways": getaways})


def results(request: SiteRequest) -> HttpResponse:
    form = SearchForm(request.GET, seed=request.episode.seed)
    full = sold_out(request.episode, "fly")
    found = [flight for flight in form.flights() if str(flight) not in full] if form.is_valid() else []
    if request.method == "POST":
        chosen = first_or_404(flight for flight in found if flight.code == request.POST.get("flight"))
        bookings.choose_flight(request.episode, chosen)
        return HttpResponseRedirect("/booking/passenger")
    days = [form.cleaned_data["day"] + timedelta(days=shift) for shift in range(-3, 4)] if found else []
    lowest_fares = {day: min((flight.fare for flight in form.flights(day)), default=None) for day in days}
    return render(request, "fly/results.html", {"form": form, "flights": found, "lowest_fares": lowest_fares})


def trips(request: SiteRequest) -> HttpResponse:
    return render(request, "fly/trips.html", {"bookings": Booking.of(request.episode).reverse()})


def seat_map(request: SiteRequest, reference: str) -> HttpResponse:
    booking = get_object_or_404(Booking.of(request.episode), reference=reference)
    if not booking.can_choose_seat:
        return HttpResponseRedirect("/trips")
    free = seats.free_seats(request.episode.seed, booking)
    if request.method == "POST":
        seat = first_or_404(each for each in ("", *free) if each == request.POST.get("seat"))
        seats.choose_seat(booking, seat)
        messages.success(request, f"Seat {seat} is yours on booking {reference}." if seat else "You gave up your seat.")
        return HttpResponseRedirect("/trips")
    rows = {row: [f"{row}{letter}" for letter in seats.LETTERS] for row in seats.rows_for(booking)}
    return render(request, "fly/seats.html", {"booking": booking, "rows": rows, "free": free})
