from authlib.oauth2.rfc6749 import AuthorizationCodeMixin, TokenMixin
from django.db import models

from episodes.sdk import Account, EpisodeRow

CODE_SECONDS = 60
TOKEN_SECONDS = 3600


class Grant(EpisodeRow, AuthorizationCodeMixin):
    """This is one approval on the consent screen, with the code that it issued."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    client_id = models.CharField()
    scope = models.CharField()
    code = models.CharField()
    code_challenge = models.CharField()
    code_challenge_method = models.CharField()
    redirect_uri = models.CharField(blank=True)
    issued_at = models.FloatField(help_text="On the episode clock.")
    redeemed = models.BooleanField(default=False)
    revoked = models.BooleanField(default=False)
    last_used = models.DateField(null=True, help_text="Only a grant from before the episode has this.")

    def get_redirect_uri(self) -> str:
        return self.redirect_uri

    def get_scope(self) -> str:
        return self.scope


class Token(EpisodeRow, TokenMixin):
    grant = models.ForeignKey(Grant, models.CASCADE, related_name="+")
    access_token = models.CharField()
    issued_at = models.FloatField(help_text="On the episode clock.")

    def get_scope(self) -> str:
        return self.grant.scope

    def is_expired(self) -> bool:
        return self.episode.time >= self.issued_at + TOKEN_SECONDS

    def is_revoked(self) -> bool:
        return self.grant.revoked


class CalendarEntry(EpisodeRow):
    """The `client_id` is that of the app that added it, and is empty if the user did."""

    client_id = models.CharField()
    title = models.CharField()
    day = models.DateField()
