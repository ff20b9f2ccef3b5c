from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, person
from sandbox_sites.common.content import first_or_404
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.utility import direct_debit, tariffs
from sandbox_sites.utility.forms import DirectDebitForm, ReadingForm, SwitchForm
from sandbox_sites.utility.models import Reading
from sandbox_sites.utility.readings import submit_reading
from sandbox_sites.utility.supply import STANDING_CHARGE, UNIT_RATE, supply


@account_required
def account_page(request: AccountRequest, page: str, **context: object) -> HttpResponse:
    seed = request.episode.seed
    context |= {
        "supply": supply(seed),
        "holder": person(seed),
        "readings": Reading.of(request.episode).reverse(),
        "pence": {"unit": UNIT_RATE * 100, "standing": STANDING_CHARGE * 100},
    }
    return render(request, f"utility/{page}.html", context)


@account_required
def new_reading(request: AccountRequest) -> HttpResponse:
    form = ReadingForm(request.POST or None, previous=supply(request.episode.seed).months[0].reading)
    if not form.is_valid():
        return account_page(request, "new_reading", form=form)
    submit_reading(request.episode, **form.cleaned_data)
    messages.success(request, f"Thank you. We have your reading of {form.cleaned_data['value']}.")
    return HttpResponseRedirect("/readings")


@account_required
def edit_direct_debit(request: AccountRequest) -> HttpResponse:
    terms = direct_debit.current(request.episode)
    form = DirectDebitForm(request.POST or None, initial=terms._asdict())
    if not form.is_valid():
        return account_page(request, "direct_debit", form=form, terms=terms)
    direct_debit.change(request.episode, **form.cleaned_data)
    messages.success(request, "We have changed your Direct Debit.")
    return HttpResponseRedirect("/direct-debit")


@account_required
def tariff_list(request: AccountRequest) -> HttpResponse:
    episode = request.episode
    return account_page(
        request, "tariffs", tariffs=tariffs.tariffs(episode.seed), switch=tariffs.coming_switch(episode)
    )


@account_required
def switch_tariff(request: AccountRequest, slug: str) -> HttpResponse:
    episode = request.episode
    tariff = first_or_404(each for each in tariffs.tariffs(episode.seed) if each.slug == slug)
    form = SwitchForm(request.POST or None, today=episode.now.date())
    if not form.is_valid():
        return account_page(request, "switch", form=form, tariff=tariff)
    tariffs.request_switch(episode, tariff, **form.cleaned_data)
    return HttpResponseRedirect("/tariffs")


@require_POST
@account_required
def cancel_switch(request: AccountRequest) -> HttpResponse:
    if switch := tariffs.coming_switch(request.episode):
        tariffs.cancel_switch(switch)
        messages.success(request, "We have cancelled the switch. You stay on your present tariff.")
    return HttpResponseRedirect("/tariffs")
