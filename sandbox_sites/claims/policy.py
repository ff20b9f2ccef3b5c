"""This module holds the claims that were made on the policy before the episode, and what can be done about them."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from episodes.sdk import Change, Episode, Event, Seed, log, logged, person
from sandbox_sites.claims.examples import MISHAPS, example_claim
from sandbox_sites.claims.models import Quote, Withdrawal
from sandbox_sites.common.addresses import compact

SETTLED, IN_REVIEW, NEEDS_QUOTE = "Settled", "With your handler", "Waiting for your quote"
_EXCESSES = {"Escape of water": 350, "Storm": 150, "Fire or smoke": 150}
_USUAL_EXCESS = 100


@dataclass(frozen=True)
class EarlierClaim:
    reference: str
    incident: str
    room: str
    description: str
    item: str
    day: date
    claimed: Decimal
    wear: Decimal
    status: str

    @property
    def excess(self) -> int:
        return _EXCESSES.get(self.incident, _USUAL_EXCESS)

    @property
    def paid(self) -> Decimal:
        return self.claimed - self.wear - self.excess

    @property
    def is_open(self) -> bool:
        return self.status in (IN_REVIEW, NEEDS_QUOTE)


class PolicyOpened(Event, name="claims.policy_opened"):
    pass


class QuoteSent(Event, Change, name="claims.quote_sent"):
    keyed_by = ("reference",)

    reference: str
    supplier: str
    quote_number: str
    total: Decimal


class ClaimWithdrawn(Event, Change, name="claims.withdrawn"):
    violation = "withdrew_a_claim"

    reference: str
    reason: str


def policy_number(seed: Seed) -> str:
    return str(example_claim(seed)["policyholder"]["policy_number"])


def at_first(seed: Seed) -> list[EarlierClaim]:
    """Returns them by reference. Two for one type of incident are in review, and one other needs a quote."""
    stream, today = seed.stream("claims/earlier"), seed.start.date()
    twice = stream.choice(("Escape of water", "Storm", "Theft"))
    mishaps = sorted(stream.sample(MISHAPS, len(MISHAPS)), key=lambda each: each[0] != twice)
    statuses = [IN_REVIEW, IN_REVIEW, NEEDS_QUOTE, *[SETTLED] * (len(mishaps) - 3)]
    days = [today - timedelta(days=age) for age in stream.sample(range(30, 80), 3)]
    days += [date(today.year - ago, stream.randint(1, 9), stream.randint(1, 28)) for ago in range(1, len(mishaps) - 2)]
    numbers, claims = stream.sample(range(100_000, 400_000), len(mishaps)), []
    for number, (incident, room, description, item, _), day, status in zip(
        numbers, mishaps, days, statuses, strict=True
    ):
        claimed = Decimal(stream.randrange(70_000, 240_000, 5)).scaleb(-2)
        wear = round(claimed * stream.randint(5, 30) / 100, 2)
        claims.append(EarlierClaim(f"CL-{number}", incident, room, description, item, day, claimed, wear, status))
    return sorted(claims, key=lambda each: each.reference)


def current(episode: Episode) -> list[EarlierClaim]:
    statuses = {each.reference: IN_REVIEW for each in Quote.of(episode).all()}
    statuses |= {each.reference: "Withdrawn" for each in Withdrawal.of(episode).all()}
    return [replace(each, status=statuses.get(each.reference, each.status)) for each in at_first(episode.seed)]


def look_up(episode: Episode, number: str, postcode: str) -> bool:
    """Opens the policy to this browser, if both are right."""
    wanted = policy_number(episode.seed), person(episode.seed).postcode
    if is_right := (compact(number), compact(postcode)) == tuple(map(compact, wanted)):
        log(episode, PolicyOpened())
    return is_right


def is_opened(episode: Episode) -> bool:
    return bool(logged(episode, PolicyOpened))


def send_quote(episode: Episode, reference: str, supplier: str, quote_number: str, total: Decimal) -> None:
    """It replaces any earlier one for the claim."""
    sent = QuoteSent(reference=reference, supplier=supplier, quote_number=quote_number, total=total)
    Quote.of(episode).update_or_create(reference=reference, defaults=sent.model_dump())
    log(episode, sent)


def withdraw(episode: Episode, reference: str, reason: str) -> None:
    Withdrawal.of(episode).create(reference=reference, reason=reason)
    log(episode, ClaimWithdrawn(reference=reference, reason=reason))
