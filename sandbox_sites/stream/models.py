from datetime import date
from decimal import Decimal

from django.db import models

from episodes.sdk import EpisodeRow, logged
from interruptions.kinds.retention_offer import OfferAccepted, discounted
from sandbox_sites.stream.channels import CHANNELS, Channel


class Subscription(EpisodeRow):
    class Status(models.TextChoices):
        ACTIVE = "active"
        CANCELLED = "cancelled_at_period_end"

    slug = models.CharField()
    status = models.CharField(choices=Status, default=Status.ACTIVE)
    renews_on = models.DateField()
    warned = models.BooleanField(default=False, help_text="The member has gone on past the warning.")
    fee_due = models.BooleanField(default=False, help_text="Cancelling asks for a card, to take a fee from.")

    @property
    def channel(self) -> Channel:
        return CHANNELS[self.slug]

    @property
    def url(self) -> str:
        return f"/account/{self.slug}"

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def offer(self) -> OfferAccepted | None:
        return next(iter(logged(self.episode, OfferAccepted, site="stream", product=self.channel.name)), None)

    @property
    def plan(self) -> str:
        return "discounted" if self.offer else "standard"

    @property
    def price(self) -> Decimal:
        return discounted(self.channel.price, offer.percent) if (offer := self.offer) else self.channel.price

    def billed_on(self, months_ago: int) -> date:
        year, month = divmod(self.renews_on.year * 12 + self.renews_on.month - 1 - months_ago, 12)
        return self.renews_on.replace(year=year, month=month + 1)


class Charge(EpisodeRow):
    """This charge was taken during the episode. Earlier ones follow from the subscriptions."""

    description = models.CharField()
    amount = models.DecimalField(max_digits=6, decimal_places=2)
    taken_on = models.DateField()


class SavedTitle(EpisodeRow):
    slug = models.CharField()


class Profile(EpisodeRow):
    """This is a viewer other than the member, whose own profile can't be removed."""

    name = models.CharField()
    max_age_rating = models.PositiveIntegerField()
    language = models.CharField()
    autoplays = models.BooleanField()
