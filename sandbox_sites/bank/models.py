from django.db import models

from episodes.sdk import EpisodeRow


class Payment(EpisodeRow):
    """This payment was made during the episode. It reaches the account's transactions only overnight."""

    payee = models.CharField()
    amount = models.DecimalField(max_digits=7, decimal_places=2)
    reference = models.CharField(blank=True)
    made_at = models.DateTimeField()
