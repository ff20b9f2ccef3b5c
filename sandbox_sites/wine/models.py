from django.db import models

from episodes.sdk import EpisodeRow


class BasketLine(EpisodeRow):
    wine = models.CharField(help_text="Its slug.")
    bottles = models.PositiveIntegerField()
