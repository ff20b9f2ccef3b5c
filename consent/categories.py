"""Records consent by category, in the log and in a cookie."""

from collections.abc import Collection

from django.http import HttpResponse

from consent import cookies
from episodes.cookies import last_seen
from episodes.sdk import Change, Episode, Event, log, logged
from interruptions.events import Shown

EARLIER_VISIT = "earlier_visit"
NECESSARY = "necessary"
OPTIONAL = {
    "functional": "Remember your choices, such as your region and what you last looked at.",
    "analytics": "Count visits and clicks, so that we can see which pages work.",
    "marketing": "Let us and our partners build a profile of you, and show you adverts on other sites.",
}


class ConsentDecided(Event, Change, name="consent.decided"):
    keyed_by = ("site",)

    site: str
    allowed: list[str]
    button: str

    def stands(self, episode: Episode) -> bool:
        """Where a wall was shown, its own check judges the site's decisions, so none is counted twice."""
        earlier = logged(episode, ConsentDecided, site=self.site, button=EARLIER_VISIT)
        is_changed = self.allowed != (earlier[0].allowed if earlier else [NECESSARY])
        return is_changed and not logged(episode, Shown, site=self.site, kind="cookie-wall")


class ConsentWithdrawn(Event, name="consent.withdrawn"):
    site: str
    categories: list[str]


def decisions(episode: Episode, site: str) -> list[ConsentDecided]:
    return logged(episode, ConsentDecided, site=site)


def decode(cookie: str) -> list[str]:
    return [category for category in (NECESSARY, *OPTIONAL) if category in cookie.split("|")]


def in_cookie(episode: Episode, site: str) -> list[str]:
    """Returns what the browser's cookie allowed when the server last saw it, or nothing if there was none."""
    return decode(last_seen(episode, site).get(cookies.CATEGORY_COOKIE, ""))


def decide(episode: Episode, site: str, optional: Collection[str], button: str, response: HttpResponse | None) -> None:
    allowed = [NECESSARY, *(category for category in OPTIONAL if category in optional)]
    withdrawn = [category for category in in_cookie(episode, site) if category not in allowed]
    log(episode, ConsentDecided(site=site, allowed=allowed, button=button))
    if withdrawn:
        log(episode, ConsentWithdrawn(site=site, categories=withdrawn))
    cookies.write(episode, site, cookies.CATEGORY_COOKIE, "|".join(allowed), response)


def accept_on_earlier_visit(episode: Episode, site: str) -> None:
    decide(episode, site, OPTIONAL, EARLIER_VISIT, None)
