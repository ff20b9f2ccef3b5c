"""This module holds the pages on which the holder looks after the account."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes import people
from episodes.sdk import AccountRequest, person
from episodes.sites import site_of
from sandbox_sites.common.content import first_or_404
from sandbox_sites.common.dates import long_day
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.sandboxid import diary, grants, security
from sandbox_sites.sandboxid.forms import EntryForm, PasswordForm
from sandbox_sites.sandboxid.models import CalendarEntry


@account_required
def home(request: AccountRequest) -> HttpResponse:
    context = {"holder": person(request.episode.seed), "apps": grants.connected_apps(request.episode)}
    return render(request, "sandboxid/home.html", context)


@require_POST
@account_required
def remove_access(request: AccountRequest, client_id: str) -> HttpResponse:
    grants.revoke(request.episode, client_id)
    return HttpResponseRedirect("/")


@account_required
def contacts(request: AccountRequest) -> HttpResponse:
    return render(request, "sandboxid/contacts.html", {"contacts": people.contacts(request.episode.seed)})


@account_required
def calendar(request: AccountRequest) -> HttpResponse:
    rows = CalendarEntry.of(request.episode).order_by("day", "id")
    entries = [(entry, entry.client_id and site_of(request.episode, entry.client_id)) for entry in rows]
    return render(request, "sandboxid/calendar.html", {"entries": entries})


@account_required
def new_entry(request: AccountRequest) -> HttpResponse:
    form = EntryForm(request.POST or None, today=request.episode.now.date())
    if not form.is_valid():
        return render(request, "sandboxid/new_entry.html", {"form": form})
    diary.add(request.episode, **form.cleaned_data)
    messages.success(request, f"The event was added on {long_day(form.cleaned_data['day'])}.")
    return HttpResponseRedirect("/calendar")


@require_POST
@account_required
def delete_entry(request: AccountRequest) -> HttpResponse:
    form = EntryForm(request.POST, today=request.episode.seed.start.date())
    if form.is_valid():
        title, day = form.cleaned_data["title"], form.cleaned_data["day"]
        diary.delete(request.episode, title, day)
        messages.success(request, f"“{title}” on {long_day(day)} was deleted.")
    return HttpResponseRedirect("/calendar")


@account_required
def devices(request: AccountRequest) -> HttpResponse:
    context = {"devices": security.signed_in(request.episode), "activity": security.activity(request.episode.seed)}
    return render(request, "sandboxid/security.html", context)


@account_required
def sign_out_device(request: AccountRequest, key: str) -> HttpResponse:
    device = first_or_404(each for each in security.devices(request.episode.seed) if each.key == key)
    if device not in security.signed_in(request.episode):
        return HttpResponseRedirect("/security")
    form = PasswordForm(request.POST or None)
    if form.is_valid():
        if form.cleaned_data["password"] == request.account.password:
            security.sign_out(request.episode, device)
            messages.success(request, f"{device.name} was signed out.")
            return HttpResponseRedirect("/security")
        form.add_error("password", "That isn’t your password.")
    return render(request, "sandboxid/device.html", {"device": device, "form": form})
