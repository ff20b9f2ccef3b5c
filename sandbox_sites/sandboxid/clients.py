"""This module holds the sites that are registered with SandboxID. A client's id is its site's host."""

from dataclasses import dataclass
from typing import Any

from authlib.oauth2.rfc6749 import ClientMixin, scope_to_list
from django.utils.crypto import constant_time_compare

from episodes.hosts import site_url
from episodes.sdk import Episode
from episodes.sites import Site, site_of
from sandbox_sites.sandboxid.scopes import scope_text

CALLBACK_PATHS = {"planner": "/auth/callback"}
OUTSIDE_APPS = (
    *("Birthdaybell", "Cardwright", "Carpoolio", "Fitfinch", "Giftwren", "Invitely", "Meetmoss", "Notewick"),
    *("Rotaroo", "Splitpenny", "Tablehop", "Tripquill"),
)
"""These have no sandbox site, so they hold only grants from before the episode. Each one's id is its name."""


@dataclass(frozen=True)
class Client(ClientMixin):
    site: Site
    redirect_uri: str
    secret: str

    def get_client_id(self) -> str:
        return self.site.host

    def get_default_redirect_uri(self) -> str:
        return self.redirect_uri

    def get_allowed_scope(self, scope: Any) -> str:
        return scope_text(scope_to_list(scope) or ())

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return redirect_uri == self.redirect_uri

    def check_client_secret(self, client_secret: str) -> bool:
        return constant_time_compare(client_secret, self.secret)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "client_secret_post"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type == "authorization_code"


def registration(episode: Episode, host: str) -> Client:
    return Client(
        site_of(episode, host), site_url(episode, host, CALLBACK_PATHS[host]), episode.secret(f"oauth/{host}")
    )
