from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes.sdk import AccountRequest, person
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.utility.forms import ReadingForm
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
