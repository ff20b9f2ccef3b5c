from django.db import models

from episodes.sdk import EpisodeRow


class BinnedFile(EpisodeRow):
    """This file was deleted from the workspace. It keeps its row when it is restored, so no number is used twice."""

    number = models.PositiveIntegerField()
    path = models.CharField()
    content = models.BinaryField()
    is_restored = models.BooleanField(default=False)
