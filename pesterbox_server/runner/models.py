from django.db import models

from episodes.models import EpisodeRow


class Turn(EpisodeRow):
    """This is one list of actions, and the observation that answered it. The first has no actions."""

    request_id = models.CharField(blank=True)
    actions = models.JSONField(default=list)
    notes = models.JSONField(default=dict, help_text="The agent's `reasoning`, `input_tokens` and `output_tokens`.")
    last_event = models.PositiveIntegerField(default=0, help_text="The number of the last event before its picture.")
    observation = models.JSONField(help_text="Each `image` is the name of a file in the default storage.")

    class Meta(EpisodeRow.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["episode", "request_id"], condition=~models.Q(request_id=""), name="one_turn_a_request"
            )
        ]


class Upload(EpisodeRow):
    """This is a file that was put through the API, between two steps. A fork needs it again."""

    path = models.CharField()
    content = models.BinaryField()
    last_event = models.PositiveIntegerField(help_text="The number of the event that it logged.")


class Assignment(models.Model):
    """This is a job of `run --celery`, from when it is queued until the run has taken its grade."""

    batch = models.UUIDField(db_index=True)
    job = models.JSONField()
    attempts = models.PositiveIntegerField(default=0)
    worker = models.UUIDField(null=True, help_text="Names the latest attempt, which alone may store a grade.")
    lease_until = models.DateTimeField(null=True, help_text="Null while it waits for a worker.")
    grade = models.JSONField(null=True)
    error = models.TextField(blank=True, help_text="Why the latest attempt failed.")
