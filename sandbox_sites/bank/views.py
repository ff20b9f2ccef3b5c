from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes.sdk import AccountRequest, as_download
from sandbox_sites.bank import payments
from sandbox_sites.bank.forms import PaymentForm
from sandbox_sites.bank.ledger import BILLS, EVERYDAY, Ledger, ledgers
from sandbox_sites.bank.models import Payment
from sandbox_sites.bank.statements import FORMATS
from sandbox_sites.common.content import first_or_404, item_or_404
from sandbox_sites.common.money import money
from sandbox_sites.common.sign_in import account_required

PAGE_SIZE = 25


@account_required
def overview(request: AccountRequest) -> HttpResponse:
    everyday = ledgers(request.episode.seed)[EVERYDAY]
    month = everyday.statements[0]
    spent = Counter[str]()
    for each in month.transactions:
        if each.category not in ("Income", "Transfer"):
            spent[each.category] -= round(each.amount)
    return _render(request, "overview", ledger=everyday, month=month, spending=spent.most_common())


@account_required
def transactions(request: AccountRequest, slug: str | None = None) -> HttpResponse:
    ledger, query = _ledger(request, slug), request.GET.get("q", "").strip()
    found = [each for each in ledger.transactions if query.casefold() in f"{each.payee} {each.category}".casefold()]
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return _render(request, "transactions", ledger=ledger, query=query, page=page)


@account_required
def make_payment(request: AccountRequest) -> HttpResponse:
    episode = request.episode
    form = PaymentForm(request.POST or None, payees=payments.payees(episode.seed))
    if not form.is_valid():
        ledger = ledgers(episode.seed)[EVERYDAY]
        return _render(request, "payments", form=form, ledger=ledger, payments=Payment.of(episode).reverse())
    payments.pay(episode, **form.cleaned_data)
    messages.success(request, f"We have sent {money(form.cleaned_data['amount'])} to {form.cleaned_data['payee']}.")
    return HttpResponseRedirect("/payments")


@account_required
def direct_debits(request: AccountRequest) -> HttpResponse:
    ledger = ledgers(request.episode.seed)[BILLS]
    latest = {each.payee: each for each in reversed(ledger.transactions) if each.category == "Direct Debit"}
    return _render(request, "direct_debits", ledger=ledger, debits=latest.values())


@account_required
def statements(request: AccountRequest, slug: str | None = None, year: int | None = None) -> HttpResponse:
    ledger = _ledger(request, slug)
    years = sorted({month.first_day.year for month in ledger.statements}, reverse=True)
    year = years[0] if year is None else year
    if year not in years:
        raise Http404
    months = [month for month in ledger.statements if month.first_day.year == year]
    return _render(request, "statements", ledger=ledger, years=years, year=year, months=months)


@account_required
def download(request: AccountRequest, slug: str, period: str, suffix: str) -> HttpResponse:
    ledger = _ledger(request, slug)
    month = first_or_404(each for each in ledger.statements if each.slug == period)
    content_type, write = item_or_404(FORMATS, suffix)
    return as_download(write(ledger, month), f"Statement_{ledger.number}_{period}.{suffix}", content_type)


def _ledger(request: AccountRequest, slug: str | None) -> Ledger:
    """Returns the first account, if none is named."""
    return first_or_404(each for each in ledgers(request.episode.seed).values() if slug in (None, each.slug))


def _render(request: AccountRequest, template: str, **context: object) -> HttpResponse:
    return render(request, f"bank/{template}.html", {"ledgers": ledgers(request.episode.seed).values(), **context})
