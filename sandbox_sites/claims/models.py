from datetime import date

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

    @property
    def born(self) -> date:
        return date.fromisoformat(self.answers.get("date_of_birth", str(date.min)))


class Quote(EpisodeRow):
    """This is the latest quote that was sent for one of the policy's earlier claims."""

    reference = models.CharField()
    supplier = models.CharField()
    quote_number = models.CharField()
    total = models.DecimalField(max_digits=8, decimal_places=2)


class Withdrawal(EpisodeRow):
    reference = models.CharField()
    reason = models.CharField()
