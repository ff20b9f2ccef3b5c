from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, SiteRequest, person
from sandbox_sites.clinic import appointments, diary
from sandbox_sites.clinic.forms import BookingForm, DiaryFilter
from sandbox_sites.clinic.models import Appointment
from sandbox_sites.clinic.services import SERVICES, staff, team
from sandbox_sites.common.content import item_or_404
from sandbox_sites.common.holidays import is_holiday
from sandbox_sites.common.selling import sold_out
from sandbox_sites.common.sign_in import account_required


@account_required
def patient_page(request: AccountRequest, page: str) -> HttpResponse:
    episode = request.episode
    context = {
        "patient": person(episode.seed),
        "services": SERVICES.values(),
        "upcoming": Appointment.of(episode).all(),
        "past": diary.past_visits(episode.seed),
    }
    return render(request, f"clinic/{page}.html", context)


def whole_team(request: SiteRequest) -> HttpResponse:
    return render(request, "clinic/team.html", {"staff": staff(request.episode.seed)})


@account_required
def choose_practitioner(request: AccountRequest, slug: str) -> HttpResponse:
    service = item_or_404(SERVICES, slug)
    context = {"service": service, "team": team(request.episode.seed, service).values()}
    return render(request, "clinic/practitioners.html", context)


@account_required
def choose_time(request: AccountRequest, slug: str) -> HttpResponse:
    seed, service, wanted = request.episode.seed, item_or_404(SERVICES, slug), DiaryFilter(request.GET)
    wanted.full_clean()  # what is missing or makes no sense is left out
    week = wanted.cleaned_data.get("week", 1)
    chosen = team(seed, service).get(wanted.cleaned_data.get("practitioner", ""))
    free = appointments.free_slots(request.episode, service)
    offered = [slot for slot in free if not chosen or slot.practitioner == chosen.name]
    days = [
        (day, is_holiday(day), [slot for slot in offered if slot.starts.date() == day])
        for day in diary.week(seed, week)
    ]
    context = {"service": service, "chosen": chosen, "days": days, "week": week, "last_week": diary.WEEKS}
    return render(request, "clinic/times.html", context)


@account_required
def confirm(request: AccountRequest, slug: str, code: str) -> HttpResponse:
    episode, service = request.episode, item_or_404(SERVICES, slug)
    slot = next((slot for slot in diary.slots(episode.seed, service) if slot.code == code), None)
    if slot is None or slot.path in sold_out(episode, "clinic"):
        messages.warning(request, "That time isn’t available. Please choose another.")
        week = f"?week={diary.week_of(episode.seed, slot)}" if slot else ""
        return HttpResponseRedirect(f"/book/{slug}/times{week}")
    if slot in appointments.booked(episode):
        messages.info(request, "You have already booked that appointment.")
        return HttpResponseRedirect("/appointments")
    if clash := next((each for each in appointments.booked(episode) if each.overlaps(slot)), None):
        messages.warning(request, f"That time overlaps your {clash}. Choose another, or cancel that one first.")
        return HttpResponseRedirect(f"/book/{slug}/times?week={diary.week_of(episode.seed, slot)}")
    form = BookingForm(request.POST or None)
    if not form.is_valid():
        practitioner = team(episode.seed, service)[slot.practitioner]
        context = {"service": service, "slot": slot, "practitioner": practitioner, "form": form}
        return render(request, "clinic/confirm.html", {**context, "fee": appointments.fee(episode, service)})
    appointments.book(episode, slot, form.cleaned_data["reason"], form.cleaned_data["reminder"])
    messages.success(request, f"Your booking is confirmed: {slot}.")
    return HttpResponseRedirect("/appointments")


@require_POST
@account_required
def cancel(request: AccountRequest, slug: str, code: str) -> HttpResponse:
    for slot in appointments.booked(request.episode):
        if (slot.service.slug, slot.code) == (slug, code):
            appointments.cancel(request.episode, slot)
            messages.success(request, f"We have cancelled {slot}.")
    return HttpResponseRedirect("/appointments")
