from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes.sdk import AccountRequest
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.stream import profiles
from sandbox_sites.stream.forms import ProfileForm
from sandbox_sites.stream.models import Profile


@account_required
def overview(request: AccountRequest) -> HttpResponse:
    others = Profile.of(request.episode).all()
    if request.method == "POST":
        for profile in others.filter(name=request.POST.get("remove", "")):
            profiles.remove(profile)
        return HttpResponseRedirect("/profiles")
    rated = [(each, profiles.AGE_RATINGS[each.max_age_rating]) for each in others]
    return render(request, "stream/profiles.html", {"profiles": rated, "has_room": len(rated) < profiles.MAX_PROFILES})


@account_required
def add(request: AccountRequest) -> HttpResponse:
    names = [each.name for each in Profile.of(request.episode).all()]
    if len(names) < profiles.MAX_PROFILES:
        form = ProfileForm(request.POST or None, taken=[request.account.first_name, *names])
        if not form.is_valid():
            return render(request, "stream/new_profile.html", {"form": form})
        profiles.add(request.episode, **form.cleaned_data)
        messages.success(request, f"{form.cleaned_data['name']} has a profile now.")
    return HttpResponseRedirect("/profiles")
