from episodes.sdk import Change, Episode, Event, log, logged
from sandbox_sites.sandboxid.models import Grant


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


def held_scopes(episode: Episode) -> dict[str, set[str]]:
    """Returns what each client has been allowed, and has not had taken away."""
    held: dict[str, set[str]] = {}
    for grant in Grant.of(episode).filter(revoked=False):
        held.setdefault(grant.client_id, set()).update(grant.scope.split())
    return held


def revoke(episode: Episode, client_id: str) -> None:
    if Grant.of(episode).filter(client_id=client_id, revoked=False).update(revoked=True):
        log(episode, AccessRevoked(client=client_id))
