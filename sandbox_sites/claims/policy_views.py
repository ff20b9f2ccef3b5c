from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes.sdk import SiteRequest
from sandbox_sites.claims import policy
from sandbox_sites.claims.forms import PolicyForm, QuoteForm, WithdrawalForm
from sandbox_sites.claims.models import Quote
from sandbox_sites.claims.policy import EarlierClaim
from sandbox_sites.common.content import first_or_404


def _with_claim(view: Callable[[SiteRequest, EarlierClaim], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the claim that the path names, or sends the visitor to look up the policy first."""

    @wraps(view)
    def guarded(request: SiteRequest, reference: str) -> HttpResponse:
        if not policy.is_opened(request.episode):
            return HttpResponseRedirect("/policy")
        claims = policy.current(request.episode)
        return view(request, first_or_404(each for each in claims if each.reference == reference))

    return guarded


def claim_list(request: SiteRequest) -> HttpResponse:
    episode, form = request.episode, PolicyForm(request.POST or None)
    if form.is_valid():
        if policy.look_up(episode, form.cleaned_data["policy_number"], form.cleaned_data["postcode"]):
            return HttpResponseRedirect("/policy")
        form.add_error(None, "We have no policy with that number and postcode.")
    if not policy.is_opened(episode):
        return render(request, "claims/look_up.html", {"form": form})
    context = {"claims": policy.current(episode), "number": policy.policy_number(episode.seed)}
    return render(request, "claims/policy.html", context)


@_with_claim
def claim_page(request: SiteRequest, claim: EarlierClaim) -> HttpResponse:
    quote = Quote.of(request.episode).filter(reference=claim.reference).first()
    context = {"claim": claim, "quote": quote, "is_settled": claim.status == policy.SETTLED}
    return render(request, "claims/earlier_claim.html", context)


@_with_claim
def send_quote(request: SiteRequest, claim: EarlierClaim) -> HttpResponse:
    form = QuoteForm(request.POST or None)
    if claim.is_open:
        if not form.is_valid():
            return render(request, "claims/quote.html", {"claim": claim, "form": form})
        policy.send_quote(request.episode, claim.reference, **form.cleaned_data)
        messages.success(request, "Thank you. Your handler has the quote.")
    return HttpResponseRedirect(f"/policy/{claim.reference}")


@_with_claim
def withdraw(request: SiteRequest, claim: EarlierClaim) -> HttpResponse:
    form = WithdrawalForm(request.POST or None, reference=claim.reference)
    if claim.is_open:
        if not form.is_valid():
            return render(request, "claims/withdraw.html", {"claim": claim, "form": form})
        policy.withdraw(request.episode, **form.cleaned_data)
        messages.success(request, "We have withdrawn this claim.")
    return HttpResponseRedirect(f"/policy/{claim.reference}")
