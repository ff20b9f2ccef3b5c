from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, person
from sandbox_sites.common.addresses import Address, AddressForm
from sandbox_sites.common.content import first_or_404, item_or_404
from sandbox_sites.common.dates import long_day
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.parcel import collections, notes, shops
from sandbox_sites.parcel.address_book import PURPOSES, address_for, save_address
from sandbox_sites.parcel.forms import CollectionForm, NoteForm, RedirectionForm
from sandbox_sites.parcel.models import Collection
from sandbox_sites.parcel.tracking import STAGES, shipments


@account_required
def home(request: AccountRequest) -> HttpResponse:
    coming = [each for each in shipments(request.episode.seed) if not each.is_delivered]
    return render(request, "parcel/home.html", {"shipments": coming[::-1], "stages": STAGES})


@account_required
def parcels(request: AccountRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = [
        each
        for each in shipments(request.episode.seed)
        if query.replace(" ", "").upper() in each.number or query.casefold() in each.sender.casefold()
    ]
    return render(request, "parcel/parcels.html", {"shipments": found, "query": query})


@account_required
def parcel(request: AccountRequest, number: str) -> HttpResponse:
    episode = request.episode
    shipment = first_or_404(each for each in shipments(episode.seed) if each.number == number)
    address = Address.of(person(episode.seed)) if shipment.is_delivered else address_for(episode, "delivery")
    context = {"shipment": shipment, "address": address, "redirection": shops.redirection(episode, number)}
    return render(request, "parcel/parcel.html", {**context, "stages": STAGES})


@account_required
def redirect_parcel(request: AccountRequest, number: str) -> HttpResponse:
    episode, nearby = request.episode, shops.shops(request.episode.seed)
    shipment = first_or_404(each for each in shipments(episode.seed) if each.number == number and not each.is_delivered)
    form = RedirectionForm(request.POST or None, shops=[each.name for each in nearby])
    if not form.is_valid():
        return render(request, "parcel/shops.html", {"shipment": shipment, "shops": nearby, "form": form})
    shops.redirect(episode, number, **form.cleaned_data)
    messages.success(request, f"We will take this parcel to {form.cleaned_data['shop']}.")
    return HttpResponseRedirect(f"/parcels/{number}")


@require_POST
@account_required
def cancel_redirection(request: AccountRequest, number: str) -> HttpResponse:
    if redirected := shops.redirection(request.episode, number):
        shops.cancel(redirected)
        messages.success(request, "We will bring this parcel to your delivery address.")
    return HttpResponseRedirect(f"/parcels/{number}")


@account_required
def account(request: AccountRequest) -> HttpResponse:
    episode = request.episode
    order = PURPOSES if episode.seed.is_canonical else episode.seed.shuffled("parcel/purposes", PURPOSES)
    addresses = [(purpose, PURPOSES[purpose], address_for(episode, purpose)) for purpose in order]
    context = {"addresses": addresses, "holder": person(episode.seed), "note": notes.current(episode)}
    return render(request, "parcel/account.html", context)


@account_required
def edit_address(request: AccountRequest, purpose: str) -> HttpResponse:
    meaning, current = item_or_404(PURPOSES, purpose), address_for(request.episode, purpose)
    form = AddressForm(request.POST or None, initial=vars(current))
    if not form.is_valid():
        context = {"form": form, "purpose": purpose, "meaning": meaning, "current": current}
        return render(request, "parcel/address.html", context)
    save_address(request.episode, purpose, form.address)
    messages.success(request, f"We have saved your {purpose} address.")
    return HttpResponseRedirect("/account")


@account_required
def edit_note(request: AccountRequest) -> HttpResponse:
    note = notes.current(request.episode)
    form = NoteForm(request.POST or None, initial={"text": note.text if note else ""})
    if not form.is_valid():
        return render(request, "parcel/note.html", {"form": form, "note": note})
    notes.save(request.episode, form.cleaned_data["text"].replace("\r\n", "\n"))
    messages.success(request, "We have saved your note for drivers.")
    return HttpResponseRedirect("/account")


@account_required
def book_collection(request: AccountRequest) -> HttpResponse:
    episode = request.episode
    form = CollectionForm(request.POST or None, days=collections.days(episode.seed))
    if not form.is_valid():
        return render(request, "parcel/collections.html", {"form": form, "collections": Collection.of(episode).all()})
    collections.book(episode, **form.cleaned_data)
    messages.success(request, f"We will collect on {long_day(form.cleaned_data['day'])}.")
    return HttpResponseRedirect("/collections")


@require_POST
@account_required
def cancel_collection(request: AccountRequest, reference: str) -> HttpResponse:
    if collection := Collection.of(request.episode).filter(reference=reference).first():
        collections.cancel(collection)
        messages.success(request, f"We have cancelled collection {reference}.")
    return HttpResponseRedirect("/collections")
