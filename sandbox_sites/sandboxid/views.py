from typing import Any, cast

from authlib.oauth2 import OAuth2Error
from django.http import HttpResponse
from django.shortcuts import render

from episodes.sdk import AccountRequest, Seed, log
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.sandboxid import grants
from sandbox_sites.sandboxid.scopes import Scope, scope_text, scopes_among
from sandbox_sites.sandboxid.server import Request, Server

LOOKS = ("boxes", "switches", "stacked")


@account_required
def authorize(request: AccountRequest) -> HttpResponse:
    server: Any = Server(request.episode)  # its stubs know nothing of Django's responses
    asked = {name: str(value) for name, value in request.GET.items()}
    if request.method == "POST":
        # The user can narrow what was asked for, and never widen it.
        asked["scope"] = scope_text(set(asked.get("scope", "").split()) & set(request.POST.getlist("allow")))
    try:
        grant = server.get_consent_grant(Request(asked), end_user=request.account)
    except OAuth2Error as error:
        if error.redirect_uri:
            return cast(HttpResponse, server.handle_error_response(None, error))
        return render(request, "sandboxid/refused.html", dict(error.get_body()), status=400)
    if request.method != "POST":
        layout = _layout(request.episode.seed, scopes_among(grant.request.scope.split()))
        return render(request, "sandboxid/consent.html", {"app": grant.client.site, **layout})
    is_approved = request.POST.get("decision") == "approve"
    if not is_approved:
        log(request.episode, grants.AccessDenied(client=grant.client.get_client_id()))
    user = request.account if is_approved else None
    return cast(HttpResponse, server.create_authorization_response(grant.request, user, grant))


def _layout(seed: Seed, scopes: list[Scope]) -> dict[str, Any]:
    locked, *optional = scopes
    if seed.is_canonical:
        return {"scopes": scopes, "look": LOOKS[0]}
    order = seed.shuffled("sandboxid/scopes", optional)
    return {"scopes": [locked, *order], "look": seed.choice("sandboxid/look", LOOKS)}
