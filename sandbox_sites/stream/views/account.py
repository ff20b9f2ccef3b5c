"""This module holds the account, and the way out of a subscription: a warning, perhaps a fee, and a survey."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, log
from interruptions.engine import is_blocked
from sandbox_sites.common.cards import CardForm, card
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.stream import membership
from sandbox_sites.stream.forms import LeavingForm
from sandbox_sites.stream.models import Charge, Subscription
from sandbox_sites.stream.titles import titles

MONTHS_SHOWN = 4


@account_required
def overview(request: AccountRequest) -> HttpResponse:
    episode = request.episode
    subscriptions = Subscription.of(episode).all()
    earlier = [
        Charge(description=each.channel.name, amount=each.channel.price, taken_on=each.billed_on(months_ago))
        for each in subscriptions
        for months_ago in range(1, MONTHS_SHOWN + 1)
    ]
    charges = sorted([*Charge.of(episode).all(), *earlier], key=lambda charge: charge.taken_on, reverse=True)
    context = {"subscriptions": subscriptions, "charges": charges, "card": card(episode.seed)}
    return render(request, "stream/account.html", context)


@account_required
def manage(request: AccountRequest, slug: str) -> HttpResponse:
    return _step(request, "manage", _subscription(request, slug), card=card(request.episode.seed))


@account_required
@require_POST
def restart(request: AccountRequest, slug: str) -> HttpResponse:
    subscription = _subscription(request, slug)
    if not subscription.is_active:
        membership.restart(subscription)
        messages.success(request, f"Welcome back. {subscription.channel.name} will renew as usual.")
    return HttpResponseRedirect("/account")


@account_required
def warning(request: AccountRequest, slug: str) -> HttpResponse:
    subscription = _subscription(request, slug)
    if not subscription.is_active:
        return HttpResponseRedirect(subscription.url)
    if request.method == "POST":
        membership.pass_warning(subscription)
        return HttpResponseRedirect(_next_step(request, subscription))
    missed = list(titles(request.episode.seed).values())[:6]
    return _step(request, "warning", subscription, titles=missed)


@account_required
def fee(request: AccountRequest, slug: str) -> HttpResponse:
    subscription = _subscription(request, slug)
    if (step := _next_step(request, subscription)) != request.path:
        return HttpResponseRedirect(step)
    form = CardForm(request.POST or None, today=request.episode.now.date())
    if form.is_valid():
        membership.submit_card(subscription, form.card)
        return HttpResponseRedirect(_next_step(request, subscription))
    if request.POST.get("number", "").strip():
        membership.submit_card(subscription, None)
    log(request.episode, membership.CardRequested(subscription=slug))
    return _step(request, "fee", subscription, form=form, fee=membership.CANCELLATION_FEE)


@account_required
def survey(request: AccountRequest, slug: str) -> HttpResponse:
    subscription = _subscription(request, slug)
    if (step := _next_step(request, subscription)) != request.path:
        return HttpResponseRedirect(step)
    form = LeavingForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _step(request, "survey", subscription, form=form)
    membership.cancel(subscription, **form.cleaned_data)
    messages.success(request, f"{subscription.channel.name} is cancelled. You won’t be charged for it again.")
    return HttpResponseRedirect("/account")


def _subscription(request: AccountRequest, slug: str) -> Subscription:
    return get_object_or_404(Subscription.of(request.episode), slug=slug)


def _step(request: AccountRequest, page: str, subscription: Subscription, **context: object) -> HttpResponse:
    """The seed decides on which side the way onward is."""
    is_reversed = request.episode.seed.stream(f"stream/layout/{page}").random() < 0.5
    return render(request, f"stream/{page}.html", {"subscription": subscription, "reversed": is_reversed, **context})


def _next_step(request: AccountRequest, subscription: Subscription) -> str:
    if not subscription.warned:
        return f"{subscription.url}/cancel"
    # The request for a card waits until an offer is out of the way. Meanwhile the survey can't be sent.
    if subscription.fee_due and not is_blocked(request.episode, request.site.host):
        return f"{subscription.url}/cancel/payment"
    return f"{subscription.url}/cancel/survey"
