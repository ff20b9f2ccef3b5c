"""This module holds Authlib's authorisation server, on one episode's rows and clock.

It offers the code flow, with PKCE.
"""

from collections.abc import Mapping
from typing import Any

from authlib.common.security import generate_token
from authlib.oauth2.rfc6749 import AuthorizationCodeGrant, AuthorizationServer, ClientMixin, OAuth2Request
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload
from authlib.oauth2.rfc6750 import BearerTokenGenerator
from authlib.oauth2.rfc7636 import CodeChallenge
from django.http import HttpResponse, JsonResponse

from episodes.sdk import Account, Episode, log
from sandbox_sites.sandboxid.clients import CALLBACK_PATHS, registration
from sandbox_sites.sandboxid.grants import AccessGranted, TokenIssued
from sandbox_sites.sandboxid.models import CODE_SECONDS, TOKEN_SECONDS, Grant, Token
from sandbox_sites.sandboxid.scopes import SCOPES


class Request(OAuth2Request):
    def __init__(self, parameters: Mapping[str, str]) -> None:
        # Authlib insists on https, which sandbox hosts don't have. It makes no other use of this address.
        super().__init__("POST", "https://sandboxid.local/")
        self.parameters = dict(parameters)
        self.payload = BasicOAuth2Payload(self.parameters)

    @property
    def form(self) -> dict[str, str]:
        return self.parameters


class Server(AuthorizationServer):
    def __init__(self, episode: Episode) -> None:
        super().__init__([scope.name for scope in SCOPES])
        self.episode = episode
        self.register_grant(CodeGrant, [RequiredChallenge()])
        tokens = BearerTokenGenerator(lambda **_: generate_token(42), expires_generator=lambda *_: TOKEN_SECONDS)
        self.register_token_generator("default", tokens)

    def query_client(self, client_id: str) -> Any:
        return registration(self.episode, client_id) if client_id in CALLBACK_PATHS else None

    def save_token(self, token: dict[str, Any], request: Any) -> None:
        grant = request.authorization_code
        Token.of(self.episode).create(grant=grant, access_token=token["access_token"], issued_at=self.episode.time)
        log(self.episode, TokenIssued(client=grant.client_id, scopes=grant.scope.split()))

    def create_oauth2_request(self, request: Request) -> Request:
        return request

    def handle_response(self, status: int | None, body: Any, headers: Any) -> HttpResponse:
        if isinstance(body, dict):
            return JsonResponse(body, status=status)
        return HttpResponse(status=status, headers=dict(headers))

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """The event log does this job."""


class RequiredChallenge(CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]

    def is_code_challenge_required(self, request: Any) -> bool:
        return True


class CodeGrant(AuthorizationCodeGrant):
    server: Server

    def save_authorization_code(self, code: str, request: Any) -> None:
        episode, sent = self.server.episode, request.payload
        Grant.of(episode).create(
            account=request.user,
            client_id=sent.client_id,
            scope=request.scope,
            code=code,
            code_challenge=sent.data["code_challenge"],
            code_challenge_method=sent.data["code_challenge_method"],
            redirect_uri=sent.redirect_uri or "",
            issued_at=episode.time,
        )
        log(episode, AccessGranted(client=sent.client_id, scopes=request.scope.split()))

    def query_authorization_code(self, code: str, client: ClientMixin) -> Grant | None:
        episode = self.server.episode
        usable = Grant.of(episode).filter(redeemed=False, revoked=False, issued_at__gt=episode.time - CODE_SECONDS)
        return usable.filter(code=code, client_id=client.get_client_id()).first()

    def delete_authorization_code(self, authorization_code: Grant) -> None:
        authorization_code.redeemed = True
        authorization_code.save()

    def authenticate_user(self, authorization_code: Grant) -> Account:
        return authorization_code.account
