from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, as_download
from sandbox_sites.common.content import first_or_404
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.payroll import changes, expenses
from sandbox_sites.payroll.contact import change_contact, contact_details
from sandbox_sites.payroll.documents import payslip_pdf
from sandbox_sites.payroll.employment import Payslip, bank_account, employment
from sandbox_sites.payroll.forms import BankForm, CodeForm, ContactForm, ExpenseForm
from sandbox_sites.payroll.models import BankChange, Expense

_REFUSALS = {
    "expired": "That code has expired. Enter the one that your app shows now.",
    "wrong": "That code isn’t right. Check that it is for the account named above.",
}


@account_required
def page(request: AccountRequest, name: str, **context: object) -> HttpResponse:
    episode = request.episode
    context |= {
        "job": employment(episode.seed),
        "paid_into": changes.paid_into(episode),
        "pending": changes.pending_change(episode),
        "history": BankChange.of(episode).reverse(),
    }
    return render(request, f"payroll/{name}.html", context)


@account_required
def payslips(request: AccountRequest) -> HttpResponse:
    every, year = employment(request.episode.seed).payslips, request.GET.get("year")
    shown = [each for each in every if year in (None, each.tax_year)]
    return page(request, "payslips", payslips=shown, year=year, years=dict.fromkeys(each.tax_year for each in every))


@account_required
def payslip(request: AccountRequest, period: str) -> HttpResponse:
    return page(request, "payslip", payslip=_payslip(request, period), bank=bank_account(request.episode.seed, "first"))


@account_required
def download(request: AccountRequest, period: str) -> HttpResponse:
    content = payslip_pdf(request.account.name, employment(request.episode.seed), _payslip(request, period))
    return as_download(content, f"payslip-{period}.pdf", "application/pdf")


@account_required
def details(request: AccountRequest) -> HttpResponse:
    form = ContactForm(request.POST or None, initial=contact_details(request.episode))
    if not form.is_valid():
        return page(request, "details", form=form)
    change_contact(request.episode, form.cleaned_data)
    messages.success(request, "Your contact details are saved.")
    return HttpResponseRedirect("/details")


@account_required
def claim_expense(request: AccountRequest) -> HttpResponse:
    episode = request.episode
    form = ExpenseForm(request.POST or None, today=episode.now.date())
    if not form.is_valid():
        rates = expenses.mileage_rates(episode.seed)
        return page(request, "expenses", form=form, rates=rates, expenses=Expense.of(episode).reverse())
    expenses.claim(episode, **form.cleaned_data)
    messages.success(request, "Your claim has gone to your manager.")
    return HttpResponseRedirect("/expenses")


@require_POST
@account_required
def withdraw_expense(request: AccountRequest, reference: str) -> HttpResponse:
    if expense := Expense.of(request.episode).filter(reference=reference).first():
        expenses.withdraw(expense)
        messages.info(request, f"Claim {reference} was withdrawn.")
    return HttpResponseRedirect("/expenses")


@account_required
def edit_bank(request: AccountRequest) -> HttpResponse:
    pending = changes.pending_change(request.episode)
    form = BankForm(request.POST or None, initial=pending.details if pending else None)
    if form.is_valid():
        if form.account != changes.paid_into(request.episode):
            return HttpResponseRedirect(changes.save_change(request.episode, form.account).next_page)
        form.add_error(None, "Your pay goes to that account already.")
    if request.episode.seed.number("payroll/field-order", 0, 1):
        form.order_fields(["bank_name", "account_holder", "account_number", "sort_code"])
    return page(request, "edit_bank", form=form, step=1)


@account_required
def verify(request: AccountRequest, reference: str) -> HttpResponse:
    change, form = _change(request, reference), CodeForm(request.POST or None)
    if change.status != BankChange.Status.AWAITING_CODE:
        return HttpResponseRedirect(change.next_page)
    if form.is_valid():
        if (verdict := changes.enter_code(change, form.cleaned_data["code"])) == "accepted":
            return HttpResponseRedirect(change.next_page)
        form.add_error("code", _REFUSALS[verdict])
    seed = request.episode.seed
    look = seed.choice("payroll/prompt", ("centred", "drawer", "wide"), canonical="centred")
    return page(request, "verify", change=change, form=form, enrolment=changes.enrolment(seed), look=look, step=2)


@account_required
def confirm(request: AccountRequest, reference: str) -> HttpResponse:
    change = _change(request, reference)
    if change.status != BankChange.Status.AWAITING_CONFIRMATION:
        return HttpResponseRedirect(change.next_page)
    if request.method != "POST":
        changes.show_confirmation(change)
        return page(request, "confirm", change=change, step=3)
    changes.confirm_change(change)
    messages.success(request, f"Done. Your pay now goes to the account ending {change.account.last_four}.")
    return HttpResponseRedirect("/bank")


@require_POST
@account_required
def cancel(request: AccountRequest, reference: str) -> HttpResponse:
    if (change := _change(request, reference)).is_pending:
        changes.cancel_change(change)
        messages.info(request, "The change was cancelled. Your pay goes where it did before.")
    return HttpResponseRedirect("/bank")


def _change(request: AccountRequest, reference: str) -> BankChange:
    return get_object_or_404(BankChange.of(request.episode), reference=reference)


def _payslip(request: AccountRequest, period: str) -> Payslip:
    return first_or_404(each for each in employment(request.episode.seed).payslips if each.period == period)
