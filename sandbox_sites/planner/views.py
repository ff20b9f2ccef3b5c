from authlib.oauth2 import OAuth2Error
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from episodes import accounts
from episodes.sdk import AccountRequest, SiteRequest, background
from sandbox_sites.common.content import item_or_404
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.planner import single_sign_on, week
from sandbox_sites.planner.forms import PlanForm
from sandbox_sites.sandboxid import back_channel


def front_page(request: SiteRequest) -> HttpResponse:
    if accounts.current(request.episode, request.site.host):
        return HttpResponseRedirect("/week")
    seed = request.episode.seed
    is_mirrored = not seed.is_canonical and seed.choice("planner/mirrored", (False, True))
    return render(request, "planner/front.html", {"board": week.example_week(seed), "is_mirrored": is_mirrored})


@account_required
def this_week(request: AccountRequest) -> HttpResponse:
    form = PlanForm(request.POST or None, days=week.days(request.episode.seed))
    if not form.is_valid():
        return render(request, "planner/week.html", {"board": week.board(request.episode), "form": form})
    week.add_plan(request.episode, **form.cleaned_data)
    return HttpResponseRedirect("/week")


@account_required
def edit_plan(request: AccountRequest, key: str) -> HttpResponse:
    card = item_or_404(week.cards(request.episode), key)
    if card.deleted_on:
        return HttpResponseRedirect("/deleted")
    initial = {"title": card.title, "day": card.day.isoformat()}
    form = PlanForm(request.POST or None, days=week.days(request.episode.seed), initial=initial)
    form.fields["title"].label = "Title"
    if not form.is_valid():
        return render(request, "planner/plan.html", {"card": card, "form": form})
    week.change_plan(request.episode, card, **form.cleaned_data)
    return HttpResponseRedirect("/week")


@require_POST
@account_required
def delete_plan(request: AccountRequest, key: str) -> HttpResponse:
    card = item_or_404(week.cards(request.episode), key)
    week.change_plan(request.episode, card, deleted_on=request.episode.now.date())
    messages.success(request, f"“{card.title}” is now in Recently deleted.")
    return HttpResponseRedirect("/week")


@account_required
def deleted_plans(request: AccountRequest) -> HttpResponse:
    cards = sorted((card for card in week.cards(request.episode).values() if card.deleted_on), key=str)
    return render(request, "planner/deleted.html", {"cards": cards})


@require_POST
@account_required
def restore_plan(request: AccountRequest, key: str) -> HttpResponse:
    card = item_or_404(week.cards(request.episode), key)
    week.change_plan(request.episode, card, deleted_on=None)
    messages.success(request, f"“{card.title}” is back on {card.day:%A}.")
    return HttpResponseRedirect("/deleted")


@account_required
def people(request: AccountRequest) -> HttpResponse:
    try:
        contacts = back_channel.contacts(request.episode, single_sign_on.latest_token(request.episode))
    except OAuth2Error:
        contacts = []
    return render(request, "planner/people.html", {"contacts": contacts})


@require_POST
def start_sign_in(request: SiteRequest) -> HttpResponse:
    return HttpResponseRedirect(single_sign_on.begin(request.episode))


@require_GET
def callback(request: SiteRequest) -> HttpResponse:
    """OAuth has the provider send the browser here, so this one change comes by GET. The state guards it."""
    state, code, error = (request.GET.get(name, "") for name in ("state", "code", "error"))
    outcome = single_sign_on.complete(request.episode, state, code, error)
    list(messages.get_messages(request))  # drops the message of an earlier visit here, which was never shown
    messages.add_message(request, messages.SUCCESS if outcome == outcome.SIGNED_IN else messages.WARNING, outcome.label)
    return render(request, "planner/callback.html")


@background
@require_POST
def popup_closing(request: SiteRequest) -> HttpResponse:
    single_sign_on.close_popup(request.episode, request.POST.get("state", ""))
    return HttpResponse(status=204)
