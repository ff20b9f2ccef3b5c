from django.db import models

from episodes.sdk import EpisodeRow


class SavedRecipe(EpisodeRow):
    slug = models.CharField()
    note = models.CharField(blank=True)


class ListItem(EpisodeRow):
    """This is a line of the shopping list."""

    text = models.CharField()
