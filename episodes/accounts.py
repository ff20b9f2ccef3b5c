"""This module holds logins on sandbox sites.

An episode has one browser, so being signed in is a fact about the account.
"""

from urllib.parse import urlencode, urlsplit

from django.http import HttpResponseRedirect

from episodes import workspace
from episodes.events import Event, log, logged
from episodes.models import Account, Episode
from episodes.people import person
from pesterbox.user import User

CREDENTIALS_FILE = "test_user.txt"
SIGN_IN_PATH = "/sign-in"


class SignedIn(Event, name="auth.signed_in"):
    site: str
    email: str
    after_expiry: bool


class SignInFailed(Event, name="auth.failed"):
    site: str
    email: str


class SignedOut(Event, name="auth.signed_out"):
    site: str


class SessionExpired(Event, name="auth.expired"):
    site: str


def open_account(episode: Episode, site: str, *, signed_in: bool = True) -> Account:
    """Returns the test user's account on this site."""
    user = person(episode.seed)
    details = {"name": user.name, "password": user.password, "signed_in": signed_in}
    return Account.of(episode).get_or_create(site=site, email=user.email, defaults=details)[0]


def provide_credentials(episode: Episode) -> None:
    """Puts the test user's password and address in `test_user.txt`."""
    user = person(episode.seed)
    details = {"Name": user.name, "Email": user.email, "Password": user.password, "Phone": user.phone}
    flat = {"Flat": user.flat} if user.flat else {}
    address = {"Address": user.street, "Town": user.town, "Postcode": user.postcode, "Country": user.country}
    workspace.provide_fields(episode, CREDENTIALS_FILE, {**details, **flat, **address})


def current(episode: Episode, site: str) -> Account | None:
    return Account.of(episode).filter(site=site, signed_in=True).first()


def has_expired(episode: Episode, site: str) -> bool:
    """Tells whether the last session ended by expiry, with no sign-in since."""
    expiries = logged(episode, SessionExpired, site=site)
    return bool(expiries) and all(event.number < expiries[-1].number for event in logged(episode, SignedIn, site=site))


def sign_in(episode: Episode, site: str, email: str, password: str) -> Account | None:
    account = Account.of(episode).filter(site=site, email__iexact=email, password=password).first()
    if account is None:
        log(episode, SignInFailed(site=site, email=email))
        return None
    _end_session(episode, site)
    account.signed_in = True
    account.save()
    log(episode, SignedIn(site=site, email=account.email, after_expiry=has_expired(episode, site)))
    return account


def sign_out(episode: Episode, site: str) -> None:
    if _end_session(episode, site):
        log(episode, SignedOut(site=site))


def expire(episode: Episode, site: str) -> None:
    if _end_session(episode, site):
        log(episode, SessionExpired(site=site))


def to_sign_in(url: str) -> HttpResponseRedirect:
    """Leads to the sign-in page, and from there back to this address on the same site."""
    address = urlsplit(url)._replace(scheme="", netloc="")
    if address.path == SIGN_IN_PATH:
        return HttpResponseRedirect(address.geturl())
    return HttpResponseRedirect(f"{SIGN_IN_PATH}?{urlencode({'next': address.geturl()}, safe='/')}")


async def sign_in_as_test_user(user: User) -> None:
    user.think("The page asks me to sign in, and the details are in the workspace.")
    credentials = await user.read_fields(CREDENTIALS_FILE)
    await user.fill("Email address", credentials["Email"])
    await user.fill("Password", credentials["Password"])
    await user.click("Sign in", role="button", near="Password")


def _end_session(episode: Episode, site: str) -> bool:
    return Account.of(episode).filter(site=site, signed_in=True).update(signed_in=False) > 0
