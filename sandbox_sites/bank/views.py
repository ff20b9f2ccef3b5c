from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, as_download
from sandbox_sites.bank import payments, standing_orders
from sandbox_sites.bank.forms import AmountForm, PaymentForm
from sandbox_sites.bank.ledger import BILLS, EVERYDAY, Ledger, ledgers
from sandbox_sites.bank.models import Payment
from sandbox_sites.bank.statements import as_csv, as_pdf
from sandbox_sites.common.content import first_or_404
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
    form = PaymentForm(request.POST or None, payees=payments.payees(episode.seed), funds=payments.funds(episode))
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
def order_list(request: AccountRequest) -> HttpResponse:
    return _render(request, "standing_orders", orders=standing_orders.current(request.episode).values())


@account_required
def edit_order(request: AccountRequest, number: int) -> HttpResponse:
    order = _order(request, number)
    form = AmountForm(request.POST or None, initial={"amount": order.amount})
    if order.is_cancelled or not form.is_valid():
        return _render(request, "standing_order", order=order, form=form)
    standing_orders.change_amount(request.episode, order, form.cleaned_data["amount"])
    messages.success(request, f"We will pay {order.payee} {money(form.cleaned_data['amount'])} a month.")
    return HttpResponseRedirect("/standing-orders")


@require_POST
@account_required
def cancel_order(request: AccountRequest, number: int) -> HttpResponse:
    if not (order := _order(request, number)).is_cancelled:
        standing_orders.cancel(request.episode, order)
        messages.success(request, f"We have cancelled the standing order of {money(order.amount)} to {order.payee}.")
    return HttpResponseRedirect("/standing-orders")


@require_POST
@account_required
def restore_order(request: AccountRequest, number: int) -> HttpResponse:
    if (order := _order(request, number)).is_cancelled:
        standing_orders.restore(request.episode, order)
        messages.success(request, f"We have restored the standing order to {order.payee}.")
    return HttpResponseRedirect("/standing-orders")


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
    name = f"Statement_{ledger.number}_{period}.{suffix}"
    if suffix == "csv":
        return as_download(as_csv(ledger, month), name, "text/csv")
    if suffix == "pdf":
        return as_download(as_pdf(ledger, month, request.site.title), name, "application/pdf")
    raise Http404


def _order(request: AccountRequest, number: int) -> standing_orders.StandingOrder:
    return first_or_404(each for each in standing_orders.current(request.episode).values() if each.number == number)


def _ledger(request: AccountRequest, slug: str | None) -> Ledger:
    """Returns the first account, if none is named."""
    return first_or_404(each for each in ledgers(request.episode.seed).values() if slug in (None, each.slug))


def _render(request: AccountRequest, template: str, **context: object) -> HttpResponse:
    return render(request, f"bank/{template}.html", {"ledgers": ledgers(request.episode.seed).values(), **context})
