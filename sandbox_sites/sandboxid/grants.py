from dataclasses import dataclass
from datetime import date

from episodes.sdk import Account, Change, Episode, Event, log, logged
from episodes.sites import Site, site_of
from sandbox_sites.sandboxid.clients import CALLBACK_PATHS
from sandbox_sites.sandboxid.models import Grant
from sandbox_sites.sandboxid.scopes import Scope, scope_text, scopes_among


class AccessGranted(Event, Change, name="oauth.granted"):
    client: str
    scopes: list[str]

    def stands(self, episode: Episode) -> bool:
        return self.client in held_scopes(episode)


class AccessDenied(Event, name="oauth.denied"):
    client: str


class AccessRevoked(Event, Change, name="oauth.revoked"):
    keyed_by = ("client",)

    client: str

    def stands(self, episode: Episode) -> bool:
        """Only a grant from before the episode can be lost. Such a grant has a row, and no event."""
        grants = Grant.of(episode).filter(client_id=self.client)
        had_access = grants.count() > len(logged(episode, AccessGranted, client=self.client))
        return had_access and self.client not in held_scopes(episode)


class TokenIssued(Event, name="oauth.token_issued"):
    client: str
    scopes: list[str]


@dataclass(frozen=True)
class ConnectedApp:
    client_id: str
    site: Site | None
    scopes: list[Scope]
    last_used: date | None


def held_scopes(episode: Episode) -> dict[str, set[str]]:
    """Returns what each client has been allowed, and has not had taken away."""
    held: dict[str, set[str]] = {}
    for grant in Grant.of(episode).filter(revoked=False):
        held.setdefault(grant.client_id, set()).update(grant.scope.split())
    return held


def connected_apps(episode: Episode) -> list[ConnectedApp]:
    used = dict(Grant.of(episode).values_list("client_id", "last_used"))
    return [
        ConnectedApp(each, site_of(episode, each) if each in CALLBACK_PATHS else None, scopes_among(held), used[each])
        for each, held in held_scopes(episode).items()
    ]


def connect(account: Account, client_id: str, scopes: list[str], last_used: date) -> None:
    """Stores a grant from before the episode, as a goal's set-up does."""
    Grant.of(account.episode).create(
        account=account, client_id=client_id, scope=scope_text(scopes), issued_at=0, redeemed=True, last_used=last_used
    )


def revoke(episode: Episode, client_id: str) -> None:
    if Grant.of(episode).filter(client_id=client_id, revoked=False).update(revoked=True):
        log(episode, AccessRevoked(client=client_id))
