"""Decides who may call what. The operator's key opens everything, and an episode's token only that episode's play."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.conf import settings
from django.utils.crypto import constant_time_compare
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from episodes.models import Episode
from pesterbox.errors import ApiError


@dataclass(frozen=True)
class Caller:
    episode_id: UUID | None
    """This is None for the operator."""


def token_for(episode: Episode) -> str:
    return f"{episode.id.hex}.{episode.secret('token')}"


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Caller]:
        if (origin := request.headers.get("Origin")) and origin.partition("://")[2] != request.get_host():
            raise ApiError("foreign_origin", f"The API takes no calls from a page of {origin}.", status=403)
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not secret:
            raise ApiError("unauthorized", "Send the API key as `Authorization: Bearer KEY`.", status=401)
        if constant_time_compare(secret, settings.API_KEY):
            return None, Caller(None)
        episode = _episode_named_by(secret)
        if episode and constant_time_compare(secret, token_for(episode)):
            return None, Caller(episode.id)
        raise ApiError("unauthorized", "That is neither the API key nor an episode's token.", status=401)


class OperatorOnly(BasePermission):
    message = "An episode's token opens only that episode's steps, observation and files."

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.auth == Caller(None)


class OperatorOrPlayer(OperatorOnly):
    def has_permission(self, request: Request, view: Any) -> bool:
        return request.auth in (Caller(None), Caller(view.kwargs["episode_id"]))


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def _episode_named_by(token: str) -> Episode | None:
    try:
        return Episode.objects.filter(id=UUID(hex=token.partition(".")[0])).first()
    except ValueError:
        return None
