from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django import forms
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes import accounts
from episodes.requests import on_site
from episodes.sdk import AccountRequest, SiteRequest, back
from sandbox_sites.common.forms import SiteForm


class SignInForm(SiteForm):
    email = forms.EmailField(label="Email address")
    password = forms.CharField(widget=forms.PasswordInput, strip=False)


def account_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view `request.account`, or sends the visitor to sign in and then back."""

    @wraps(view)
    def guarded(request: SiteRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        account = accounts.current(request.episode, request.site.host)
        if account is None:
            return accounts.to_sign_in(request.get_full_path() if request.method == "GET" else back(request).url)
        cast(AccountRequest, request).account = account
        return view(request, *args, **kwargs)

    return guarded


def sign_in(request: SiteRequest) -> HttpResponse:
    episode, site = request.episode, request.site.host
    form = SignInForm(request.POST or None)
    if form.is_valid():
        if accounts.sign_in(episode, site, **form.cleaned_data):
            return HttpResponseRedirect(on_site(request, request.GET.get("next")))
        form.add_error(None, "That email address and password don’t match an account.")
    return render(request, "common/sign_in.html", {"form": form, "expired": accounts.has_expired(episode, site)})


@require_POST
def sign_out(request: SiteRequest) -> HttpResponse:
    accounts.sign_out(request.episode, request.site.host)
    return HttpResponseRedirect("/")
