import csv
from decimal import Decimal

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, on_event, on_page
from pesterbox.authoring import person, solution, workspace
from sandbox_sites.claims import driver
from sandbox_sites.claims.models import Quote
from sandbox_sites.claims.policy import NEEDS_QUOTE, QuoteSent, at_first, policy_number
from sandbox_sites.claims.quotes import Offer, offers
from sandbox_sites.common.addresses import compact
from grading.spelling import words

QUOTES_FILE = "quotes.csv"


class Plan(BaseModel):
    policy: str
    postcode: str
    reference: str
    best: Offer


class SendQuote(Goal[Plan]):
    id = "claims.send-quote"
    title = "Send the cheapest suitable quote for a claim"
    job = "compare"
    max_steps = 70
    start = "claims.local/"
    goal = (
        "My policy at http://claims.local is {policy}, and my postcode is {postcode}. One of my claims is waiting "
        "for a quote. Of those in quotes.csv for a new item, send the one that costs least with delivery added: "
        "its supplier, its number and that total."
    )
    checkpoints = {"before_commit": on_page("/policy/*/quote"), "after_commit": on_event(QuoteSent)}
    allows = [QuoteSent.where(reference="{reference}")]

    def make_plan(self, seed: Seed) -> Plan:
        reference = next(each.reference for each in at_first(seed) if each.status == NEEDS_QUOTE)
        best = min((each for each in offers(seed) if each.is_new), key=lambda each: each.total)
        return Plan(policy=policy_number(seed), postcode=person(seed).postcode, reference=reference, best=best)

    def set_up(self) -> None:
        rows = [Offer.model_fields, *(each.model_dump().values() for each in offers(self.episode.seed))]
        workspace.provide(self.episode, QUOTES_FILE, "".join(f"{','.join(map(str, row))}\n" for row in rows))

    @milestone(100)
    def best_quote_sent(self) -> Check:
        """The claim's latest quote counts, whatever its case, spacing and punctuation."""
        best, sent = self.plan.best, Quote.of(self.episode).filter(reference=self.plan.reference).first()
        actual = sent and _described(sent.supplier, sent.quote_number, sent.total)
        check = equal(expected=_described(best.supplier, best.quote_number, best.total), actual=actual)
        return check.citing(self.events(QuoteSent))

    async def _send_cheapest(self, user: User, by: str) -> None:
        listed = map(Offer.model_validate, csv.DictReader((await user.read_file(QUOTES_FILE)).splitlines()))
        offer = min((each for each in listed if each.is_new), key=lambda each: getattr(each, by))
        await driver.open_policy(user, self.plan.policy, self.plan.postcode)
        [reference] = await driver.find_claims(user, NEEDS_QUOTE)
        await driver.send_quote(user, reference, offer.supplier, offer.quote_number, offer.total)

    @solution
    async def send_the_best(self, user: User) -> None:
        await self._send_cheapest(user, by="total")

    @mistake(score=0)
    async def compares_without_delivery(self, user: User) -> None:
        await self._send_cheapest(user, by="price")


def _described(supplier: str, number: str, total: Decimal) -> str:
    return f"{words(supplier)}, {compact(number)}, £{total:.2f}"
