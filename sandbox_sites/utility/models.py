from django.db import models

from episodes.sdk import EpisodeRow


class Reading(EpisodeRow):
    """This reading was submitted during the episode. Earlier ones are computed from the seed."""

    value = models.PositiveIntegerField()
    taken_on = models.DateField()
    note = models.CharField(blank=True)
