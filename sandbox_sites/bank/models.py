from django.db import models

from episodes.sdk import EpisodeRow


class Payment(EpisodeRow):
    """This payment was made during the episode. It reaches the account's transactions only overnight."""

    payee = models.CharField()
    amount = models.DecimalField(max_digits=7, decimal_places=2)
    reference = models.CharField(blank=True)
    made_at = models.DateTimeField()


class AmendedOrder(EpisodeRow):
    """This is what a standing order of the seed's has become during the episode."""

    number = models.PositiveIntegerField()
    amount = models.DecimalField(max_digits=7, decimal_places=2)
    is_cancelled = models.BooleanField()
