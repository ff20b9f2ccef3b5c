from django.db import models

from episodes.sdk import EpisodeRow


class Cell(EpisodeRow):
    """This cell was edited during the episode. The rest are computed from the seed."""

    workbook = models.CharField()
    address = models.CharField()
    text = models.CharField(blank=True)

    class Meta(EpisodeRow.Meta):
        constraints = [models.UniqueConstraint(fields=["episode", "workbook", "address"], name="one_text_a_cell")]
