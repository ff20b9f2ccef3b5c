from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from episodes.models import Episode
from grading.models import StoredGrade
from pesterbox_server.review.intervals import written


class Review(models.Model):
    """This is a person's opinion of a grade.

    None is ever changed: the last one stands, and together they are the log.
    """

    class Verdict(models.TextChoices):
        RIGHT = "right"
        WRONG = "wrong"

    grade = models.ForeignKey(StoredGrade, models.CASCADE, related_name="reviews")
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    verdict = models.CharField(choices=Verdict)
    score = models.FloatField(
        "overriding score", null=True, blank=True, validators=[MinValueValidator(0), MaxValueValidator(1)]
    )
    note = models.TextField(blank=True)
    created_at = models.DateTimeField("when", auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.verdict if self.score is None else f"{self.verdict}, should be {written(self.score)}"


class Player(models.Model):
    """This is the person who started a Play or opened a copy to browse. Nobody else may enter it or end it."""

    episode = models.OneToOneField(Episode, models.CASCADE, related_name="player")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)

    def __str__(self) -> str:
        return str(self.user)
