from django.db import models

from episodes.sdk import EpisodeRow
from sandbox_sites.common.addresses import Address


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

    @property
    def recipient(self) -> Address | None:
        return Address(**self.address) if self.address else None
