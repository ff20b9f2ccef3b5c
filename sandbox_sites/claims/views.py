from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render

from episodes.sdk import SiteRequest, person
from sandbox_sites.claims import filing
from sandbox_sites.claims.forms import STEPS
from sandbox_sites.claims.models import Claim


def home(request: SiteRequest) -> HttpResponse:
    return render(request, "claims/home.html")


def new_claim(request: SiteRequest, step: int = 1) -> HttpResponse:
    if not 1 <= step <= len(STEPS):
        raise Http404
    episode, claim = request.episode, filing.draft(request.episode)
    if step > claim.steps_saved + 1:
        sent = [each for each in filing.submitted(episode) if each.session == claim.session]
        is_sent_twice = request.method == "POST" and sent and not claim.steps_saved
        return HttpResponseRedirect(f"/claims/{sent[-1].reference}" if is_sent_twice else _path(claim.steps_saved + 1))
    if (earlier := request.POST.get("back", "")) in map(str, range(1, step)):
        filing.keep_unchecked(claim, step, request.POST)
        return HttpResponseRedirect(_path(int(earlier)))
    form = STEPS[step - 1](request.POST or None, today=episode.now.date(), initial=claim.typed, born=claim.born)
    if not form.is_valid():
        context = {"form": form, "step": step, "steps": [each.title for each in STEPS]}
        return render(request, "claims/step.html", context)
    filing.save_step(claim, step, form)
    if step < len(STEPS):
        return HttpResponseRedirect(_path(step + 1))
    filing.submit(claim)
    return HttpResponseRedirect(f"/claims/{claim.reference}")


def claim_list(request: SiteRequest) -> HttpResponse:
    context = {"claims": filing.submitted(request.episode)[::-1], "draft": filing.draft(request.episode)}
    return render(request, "claims/list.html", context)


def claim_page(request: SiteRequest, reference: str) -> HttpResponse:
    claim = get_object_or_404(Claim.of(request.episode), reference=reference)
    forms = [step(claim.typed) for step in STEPS]
    context = {"claim": claim, "forms": forms, "handler": person(request.episode.seed, "claims handler")}
    return render(request, "claims/claim.html", context)


def _path(step: int) -> str:
    return "/new" if step == 1 else f"/new/{step}"
