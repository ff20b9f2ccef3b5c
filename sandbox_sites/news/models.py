from django.db import models

from episodes.sdk import EpisodeRow


class SavedStory(EpisodeRow):
    article = models.PositiveIntegerField()


class Letter(EpisodeRow):
    """A reader sent this to the editor, about one story."""

    article = models.PositiveIntegerField()
    name = models.CharField()
    town = models.CharField()
    text = models.TextField()
