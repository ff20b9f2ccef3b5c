"""This module holds the diary, and the pages that make, move and cancel a hire."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render

from episodes.sdk import AccountRequest, SiteRequest
from sandbox_sites.common.content import item_or_404
from sandbox_sites.common.purchases import ConfirmationForm
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.venue import hires
from sandbox_sites.venue.forms import DayForm, HireForm, TimeForm
from sandbox_sites.venue.models import Hire
from sandbox_sites.venue.rooms import HOURS, ROOMS


def diary(request: SiteRequest) -> HttpResponse:
    episode, today = request.episode, request.episode.now.date()
    form = DayForm({"day": request.GET.get("day", f"{today + timedelta(days=1):%d/%m/%Y}")}, today=today)
    day = form.cleaned_data["day"] if form.is_valid() else None
    rooms = episode.seed.shuffled("venue/rooms", ROOMS.values())
    free = [(room, hires.free_hours(episode, room, day)) for room in rooms] if day else []
    return render(request, "venue/diary.html", {"form": form, "day": day, "rooms": free, "hours": HOURS})


@account_required
def hire(request: AccountRequest, slug: str) -> HttpResponse:
    room = item_or_404(ROOMS, slug)
    form = HireForm(request.POST or None, initial={"day": request.GET.get("day")}, episode=request.episode, room=room)
    if form.is_valid():
        hires.hire(request.episode, room, **form.cleaned_data)
        messages.success(request, f"The {room.name.lower()} is booked. You pay on the day.")
        return HttpResponseRedirect("/bookings")
    return render(request, "venue/hire.html", {"form": form, "room": room})


@account_required
def bookings(request: AccountRequest) -> HttpResponse:
    return render(request, "venue/bookings.html", {"hires": hires.current(request.episode)})


@account_required
def move(request: AccountRequest, reference: str) -> HttpResponse:
    episode = request.episode
    moved = get_object_or_404(Hire.of(episode), reference=reference)
    if not moved.is_cancelled:
        form = TimeForm(request.POST or None, initial=vars(moved), episode=episode, room=moved.room, moved=moved)
        if not form.is_valid():
            return render(request, "venue/move.html", {"form": form, "hire": moved})
        hires.move(moved, **form.cleaned_data)
        messages.success(request, "Your booking has been moved.")
    return HttpResponseRedirect("/bookings")


@account_required
def cancel(request: AccountRequest, reference: str) -> HttpResponse:
    unwanted = get_object_or_404(Hire.of(request.episode), reference=reference)
    if not unwanted.is_cancelled:
        form = ConfirmationForm(request.POST or None, reference=reference)
        if not form.is_valid():
            return render(request, "venue/cancel.html", {"form": form, "hire": unwanted})
        hires.cancel(unwanted)
        messages.success(request, f"Booking {reference} is cancelled.")
    return HttpResponseRedirect("/bookings")
