"""This module logs the operator in by a link, and sends whoever is not logged in to the login page."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.views import RedirectURLMixin, redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views import View
from sesame.utils import get_parameters, get_user

from pesterbox_server.review.refusals import Link, refusal

OPERATOR = "operator"

Handler = Callable[..., HttpResponse]


def operator() -> User:
    defaults = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
    return User.objects.get_or_create(username=OPERATOR, defaults=defaults)[0]


def login_link(then: str) -> str:
    """Returns a path that logs in, once, whoever can run commands on this home folder."""
    return f"{reverse('login-link')}?{urlencode({**get_parameters(operator()), 'next': then}, safe='/')}"


def for_staff(view: Handler) -> Handler:
    """Someone whose session has ended is told that their form was not sent, and comes back to its page."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "POST" and not request.user.is_staff:
            messages.warning(request, "Your session had ended, so nothing was done. Log in, and try again.")
            return redirect_to_login(urlsplit(request.headers.get("Referer", "")).path or reverse("gallery"))
        return staff_member_required(view)(request, **arguments)

    return guarded


class LoginLinkView(RedirectURLMixin, View):
    """A spent link still leads on whoever is logged in."""

    next_page = "admin:index"

    def get(self, request: HttpRequest) -> HttpResponse:
        user = get_user(request)
        if user and user != request.user:  # to log in again would spoil the forms in their other tabs
            login(request, user)
        if request.user.is_authenticated:
            return redirect(self.get_success_url())
        advice = (
            "A link works once, within a day, and only until another is used. Open it in the browser that is already "
            "logged in, or get a new one from the command “pesterbox review”, “play” or “serve”."
        )
        link = Link("Log in with a password", reverse("admin:login", query={"next": self.get_success_url()}))
        return refusal(request, 403, "This login link no longer works", advice, link)
