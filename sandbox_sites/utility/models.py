from django.db import models

from episodes.sdk import EpisodeRow


class Reading(EpisodeRow):
    """This reading was submitted during the episode. Earlier ones are computed from the seed."""

    value = models.PositiveIntegerField()
    taken_on = models.DateField()
    note = models.CharField(blank=True)


class DirectDebit(EpisodeRow):
    """These terms were saved during the episode, in place of the seed's."""

    pounds = models.PositiveSmallIntegerField()
    day = models.PositiveSmallIntegerField()


class Switch(EpisodeRow):
    """This is the account's one coming change of tariff. Cancelling deletes the row."""

    tariff = models.CharField()
    starts_on = models.DateField()
