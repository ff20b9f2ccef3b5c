from datetime import timedelta

from django.db import models

from episodes.countries import CURRENCIES
from episodes.sdk import EpisodeRow
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.purchases import Purchase
from sandbox_sites.wine.cellar import Wine, cellar

PACKING_TIME = timedelta(days=3)


class BasketLine(EpisodeRow):
    wine = models.CharField(help_text="Its slug.")
    bottles = models.PositiveIntegerField()


class Order(Purchase):
    bottles = models.JSONField(help_text="A list of each wine's slug and its number of bottles.")
    address = models.JSONField()
    country = models.CharField()
    message = models.CharField(blank=True, help_text="It is written on a gift card.")

    @property
    def recipient(self) -> Address:
        return Address(**self.address)

    @property
    def currency(self) -> str:
        return CURRENCIES[self.country]

    @property
    def lines(self) -> list[tuple[Wine, int]]:
        return [(cellar(self.episode.seed)[slug], count) for slug, count in self.bottles]

    @property
    def is_shipped(self) -> bool:
        return bool(self.paid_at and self.episode.now >= self.paid_at + PACKING_TIME)
