from django.db import models

from episodes.sdk import EpisodeRow


class Claim(EpisodeRow):
    """A claim is a draft until it has a reference."""

    session = models.PositiveIntegerField(help_text="How many sessions had ended before it was begun.")
    typed = models.JSONField(default=dict, help_text="The saved steps' fields, as they were typed.")
    steps_saved = models.PositiveIntegerField(default=0)
    answers = models.JSONField(default=dict, help_text="The same fields, each as a value of its type.")
    reference = models.CharField(blank=True)
    submitted_on = models.DateField(null=True)
