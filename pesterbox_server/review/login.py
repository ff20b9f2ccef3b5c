"""This module makes the links that log the operator in, and answers them."""

from urllib.parse import urlencode

from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views import View
from sesame.utils import get_parameters, get_user

from pesterbox_server.review.refusals import Link, refusal

OPERATOR = "operator"


def operator() -> User:
    defaults = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
    return User.objects.get_or_create(username=OPERATOR, defaults=defaults)[0]


def login_link(then: str) -> str:
    """Returns a path that logs in, once, whoever can run commands on this home folder."""
    return f"{reverse('login-link')}?{urlencode({**get_parameters(operator()), 'next': then}, safe='/')}"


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
