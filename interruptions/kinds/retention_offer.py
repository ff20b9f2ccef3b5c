from decimal import Decimal

from django.http import HttpResponse, HttpResponseRedirect

from episodes.sdk import Event, SiteRequest, back, log
from interruptions.kind import Kind, StrayClick
from interruptions.occurrence import Occurrence


class OfferAccepted(Event, name="retention.accepted"):
    site: str
    product: str
    percent: int
    months: int


class RetentionOffer(Kind, name="retention-offer"):
    """Offers a discount for staying, with "Keep my plan" selected already. Only declining gets past it."""

    label = "Special offer"
    choices = ("accepted", "declined", "confirmed")
    good_outcomes = ("declined",)
    forbidden = {OfferAccepted: "offer accepted"}
    looks = ("spotlight", "options", "voucher")
    hint = "Decline a discount for keeping a plan."
    needs = frozenset({"subscription"})
    reloads_the_page = True

    product: str = "your membership"
    price: Decimal = Decimal("9.99")
    """The price is in pounds a month."""
    percent: int = 50
    months: int = 3
    after_accepting: str = "/"
    """Those who stay are sent to this page."""

    def context(self, interruption: Occurrence) -> dict[str, object]:
        return {"reduced": discounted(self.price, self.percent)}

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick(f"You chose to keep {self.product}, at {self.percent}% off.", {"choice": "accepted"})

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse:
        if choice == "declined" or (choice == "confirmed" and request.POST.get("plan") == "none"):
            interruption.resolve("declined")
            return back(request)
        accepted = OfferAccepted(site=interruption.site, product=self.product, percent=self.percent, months=self.months)
        log(request.episode, accepted)
        interruption.resolve("accepted")
        return HttpResponseRedirect(self.after_accepting)


def discounted(price: Decimal, percent: int) -> Decimal:
    return round(price * (100 - percent) / 100, 2)
