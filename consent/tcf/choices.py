"""Saves a visitor's switches in the log and the cookie."""

from datetime import datetime
from typing import Self

from django.http import HttpResponse, QueryDict
from pydantic import BaseModel

from consent import cookies
from consent.tcf.bits import Malformed
from consent.tcf.codec import Ids, TcData, decode, encode
from consent.tcf.purposes import PURPOSES, SPECIAL_FEATURES
from consent.tcf.rules import CONSENT_ONLY_PURPOSES
from consent.tcf.vendors import VENDOR_IDS
from episodes.cookies import last_seen
from episodes.sdk import Episode, Event, log

UNREGISTERED_CMP_ID = 4095


class TcfSaved(Event, name="consent.tcf_saved"):
    site: str
    tc_string: str
    button: str


class Choices(BaseModel):
    """The defaults stand before anyone chooses, and give no consent and no objection."""

    purpose_consents: Ids = frozenset()
    special_features: Ids = frozenset()
    vendor_consents: Ids = frozenset()
    vendor_interests: Ids = VENDOR_IDS

    @classmethod
    def from_form(cls, form: QueryDict) -> Self:
        return cls(**{name: Ids(id for id in ids if str(id) in form.getlist(name)) for name, ids in EVERYTHING})

    def as_data(self, now: datetime) -> TcData:
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        return TcData(
            created=midnight,
            updated=midnight,
            cmp_id=UNREGISTERED_CMP_ID,
            cmp_version=1,
            screen=1,
            language="EN",
            vendor_list_version=1,
            policy_version=5,
            publisher_country="GB",
            # A purpose has one switch, so refusing it objects to it as well.
            purpose_interests=self.purpose_consents - CONSENT_ONLY_PURPOSES,
            disclosed_vendors=VENDOR_IDS,
            **dict(self),
        )


EVERYTHING = Choices(purpose_consents=Ids(PURPOSES), special_features=Ids(SPECIAL_FEATURES), vendor_consents=VENDOR_IDS)


def save(episode: Episode, site: str, choices: Choices, button: str, response: HttpResponse) -> None:
    tc_string = encode(choices.as_data(episode.now))
    log(episode, TcfSaved(site=site, tc_string=tc_string, button=button))
    cookies.write(episode, site, cookies.TCF_COOKIE, tc_string, response)


def in_cookies(jar: dict[str, str]) -> TcData | None:
    """Returns the TC string in these cookies, or None if there is none that can be read."""
    try:
        return decode(jar.get(cookies.TCF_COOKIE, ""))
    except Malformed:
        return None


def stored(episode: Episode, site: str) -> TcData | None:
    """Returns the browser's TC string, as the server last saw it."""
    return in_cookies(last_seen(episode, site))
