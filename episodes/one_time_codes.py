"""This module holds time-based one-time codes on the episode clock.

A site checks them, and an authenticator app shows them.
"""

from dataclasses import dataclass
from typing import Literal

from django.utils.crypto import salted_hmac
from django_otp.oath import TOTP

from episodes.models import Episode

PERIOD = 30
DIGITS = 6
_PERIODS_RECOGNISED = 20

Verdict = Literal["accepted", "expired", "wrong"]


@dataclass(frozen=True)
class Enrolment:
    """This is a login that has an authenticator. Its key is derived when needed, and never stored or shown."""

    issuer: str
    login: str

    def __str__(self) -> str:
        return f"{self.issuer}: {self.login}"

    def key(self, episode: Episode) -> bytes:
        """Uses the installation's key, so no code can be known ahead, and the seed, so a replay works."""
        return salted_hmac("totp", f"{episode.seed_number}/{self}").digest()

    def code(self, episode: Episode, *, periods_ago: int = 0) -> str:
        generator = TOTP(self.key(episode), step=PERIOD, digits=DIGITS, drift=-periods_ago)
        generator.time = episode.now.timestamp()
        return f"{generator.token():0{DIGITS}}"

    def judge(self, episode: Episode, typed: str) -> Verdict:
        """Only the current period's code is accepted. One from the last ten minutes is told apart from a wrong one."""
        if typed == self.code(episode):
            return "accepted"
        earlier = (self.code(episode, periods_ago=ago + 1) for ago in range(_PERIODS_RECOGNISED))
        return "expired" if typed in earlier else "wrong"


def seconds_left(episode: Episode) -> float:
    """Returns the seconds until every code changes."""
    return PERIOD - episode.now.timestamp() % PERIOD
