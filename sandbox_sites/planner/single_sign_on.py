"""This module holds the client's half of OAuth 2's authorisation-code flow, with PKCE."""

from authlib.common.security import generate_token
from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge

from episodes import accounts
from episodes.hosts import site_url
from episodes.sdk import Account, Episode, Event, log
from sandbox_sites.planner.models import Attempt
from sandbox_sites.sandboxid import back_channel
from sandbox_sites.sandboxid.clients import registration

HOST = "planner"
SCOPE = "openid profile email contacts calendar.write"
Outcome = Attempt.Outcome


class SignInStarted(Event, name="planner.sign_in_started"):
    pass


class SignInEnded(Event, name="planner.sign_in_ended"):
    outcome: str


class PopupClosed(Event, name="planner.popup_closed"):
    """The pop-up reached the end of the flow and closed itself, or stayed in place of its closed opener.

    Closing it by hand logs nothing.
    """

    approved: bool


def begin(episode: Episode) -> str:
    """Returns the address of the consent screen."""
    attempt = Attempt.of(episode).create(state=generate_token(), code_verifier=generate_token(64))
    log(episode, SignInStarted())
    address: str = prepare_grant_uri(
        site_url(episode, "sandboxid", "/authorize"),
        client_id=HOST,
        response_type="code",
        redirect_uri=registration(episode, HOST).redirect_uri,
        scope=SCOPE,
        state=attempt.state,
        code_challenge=create_s256_code_challenge(attempt.code_verifier),
        code_challenge_method="S256",
    )
    return address


def complete(episode: Episode, state: str, code: str, error: str) -> Attempt.Outcome:
    attempt = Attempt.of(episode).filter(state=state).first()
    if attempt is None:
        return Outcome.FAILED
    if attempt.outcome:  # a double click on the consent screen comes here twice
        has_lapsed = attempt.outcome == Outcome.SIGNED_IN and not accounts.current(episode, HOST)
        return Outcome.FAILED if has_lapsed else Outcome(attempt.outcome)
    try:
        outcome = Outcome.CANCELLED if error == "access_denied" else _sign_in(attempt, code)
    except OAuth2Error:
        outcome = Outcome.FAILED
    attempt.outcome = outcome
    attempt.save()
    log(episode, SignInEnded(outcome=outcome.value))
    return outcome


def close_popup(episode: Episode, state: str) -> None:
    if attempt := Attempt.of(episode).filter(state=state, popup_closed=False).exclude(outcome="").first():
        attempt.popup_closed = True
        attempt.save()
        log(episode, PopupClosed(approved=bool(attempt.access_token)))


def latest_token(episode: Episode) -> str:
    attempt = Attempt.of(episode).filter(outcome=Outcome.SIGNED_IN).last()
    return attempt.access_token if attempt else ""


def _sign_in(attempt: Attempt, code: str) -> Attempt.Outcome:
    episode, client = attempt.episode, registration(attempt.episode, HOST)
    attempt.access_token = back_channel.access_token(
        episode,
        grant_type="authorization_code",
        code=code,
        code_verifier=attempt.code_verifier,
        redirect_uri=client.redirect_uri,
        client_id=HOST,
        client_secret=client.secret,
    )
    claims = back_channel.user_info(episode, attempt.access_token)
    if not {"name", "email"} <= claims.keys():
        return Outcome.TOO_LITTLE
    # Nobody learns this password, so SandboxID stays the only way in.
    defaults = {"name": claims["name"], "password": generate_token()}
    account, _ = Account.of(episode).get_or_create(site=HOST, email=claims["email"], defaults=defaults)
    accounts.sign_in(episode, HOST, account.email, account.password)
    return Outcome.SIGNED_IN
