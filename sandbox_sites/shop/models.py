from datetime import timedelta

from django.db import models

from episodes.sdk import EpisodeRow
from sandbox_sites.common.addresses import Address

PACKING_TIME = timedelta(hours=18)


class CartLine(EpisodeRow):
    """The cart is the browser's and not the account's, so it outlives a session."""

    sku = models.CharField()
    quantity = models.PositiveIntegerField()


class Order(EpisodeRow):
    """It begins with a checkout, and is placed when it is paid for."""

    reference = models.CharField()
    address = models.JSONField(null=True)
    delivery = models.CharField(default="standard")
    quantities = models.JSONField(default=dict, help_text="By product code. Until it is placed, the cart has them.")
    email = models.CharField(blank=True)
    card = models.CharField(blank=True)
    placed_at = models.DateTimeField(null=True)
    is_cancelled = models.BooleanField(default=False)

    @property
    def recipient(self) -> Address | None:
        return Address(**self.address) if self.address else None

    @property
    def can_be_cancelled(self) -> bool:
        """An order can be cancelled until it is dispatched."""
        return bool(self.placed_at and not self.is_cancelled and self.episode.now < self.placed_at + PACKING_TIME)
