from django.db import models

from episodes.sdk import EpisodeRow


class SavedAddress(EpisodeRow):
    """This address was saved during the episode. Until then, the account has the address that the seed gives."""

    purpose = models.CharField()
    lines = models.JSONField()

    class Meta(EpisodeRow.Meta):
        constraints = [models.UniqueConstraint(fields=["episode", "purpose"], name="one_address_a_purpose")]


class Collection(EpisodeRow):
    """A driver will call on this day. Cancelling deletes the row."""

    reference = models.CharField()
    day = models.DateField()
    parcels = models.PositiveSmallIntegerField()


class DriverNote(EpisodeRow):
    """This is the account's one note for drivers."""

    text = models.TextField(blank=True)
    saved_at = models.DateTimeField()


class Redirection(EpisodeRow):
    """This parcel goes to a shop, and not to the delivery address."""

    parcel = models.CharField()
    shop = models.CharField()
    collector = models.CharField()
