"""A client's server would call these over HTTPS. They are plain calls, so no token or secret is in a page's reach.

A refusal raises `OAuth2Error`. No ID token is issued, so a client learns who the user is from the user-info call.
"""

import json
from datetime import date
from typing import cast

from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6750 import BearerTokenValidator
from django.http import HttpResponse

from episodes import people
from episodes.sdk import Episode, Person
from sandbox_sites.sandboxid.models import CalendarEntry, Grant, Token
from sandbox_sites.sandboxid.scopes import OPENID
from sandbox_sites.sandboxid.server import Request, Server


def access_token(episode: Episode, **parameters: str) -> str:
    """Stands in for the token endpoint."""
    response = cast(HttpResponse, Server(episode).create_token_response(Request(parameters)))
    reply = json.loads(response.content)
    if "error" in reply:
        raise OAuth2Error(reply.get("error_description"), error=reply["error"])
    return str(reply["access_token"])


def user_info(episode: Episode, token: str) -> dict[str, str]:
    grant = _authorised(episode, token, OPENID)
    claims = {
        OPENID: ("sub", episode.secret(f"subject/{grant.account.email}")),
        "profile": ("name", grant.account.name),
        "email": ("email", grant.account.email),
    }
    return dict(claim for scope, claim in claims.items() if scope in grant.scope.split())


def contacts(episode: Episode, token: str) -> list[Person]:
    _authorised(episode, token, "contacts")
    return people.contacts(episode.seed)


def add_to_calendar(episode: Episode, token: str, title: str, day: date) -> None:
    grant = _authorised(episode, token, "calendar.write")
    CalendarEntry.of(episode).create(client_id=grant.client_id, title=title, day=day)


def _authorised(episode: Episode, access_token: str, scope: str) -> Grant:
    token = Token.of(episode).filter(access_token=access_token).first()
    BearerTokenValidator().validate_token(token, [scope], Request({}))
    return cast(Token, token).grant
