from django.db import models

from episodes.sdk import EpisodeRow

INBOX = "Inbox"
"""This is the area of every plan that is added during an episode."""


class Attempt(EpisodeRow):
    """This is one trip to SandboxID. Only its state ever reaches the browser."""

    class Outcome(models.TextChoices):
        SIGNED_IN = "signed_in", "You’re signed in with SandboxID."
        TOO_LITTLE = "too_little", "We need your profile and your email to sign you in. Please try again."
        CANCELLED = "cancelled", "Sign-in was cancelled, and nothing was shared."
        FAILED = "failed", "That sign-in has expired or didn’t work. Please try again."

    state = models.CharField()
    code_verifier = models.CharField()
    access_token = models.CharField(blank=True)
    outcome = models.CharField(choices=Outcome, blank=True)
    popup_closed = models.BooleanField(default=False)


class Plan(EpisodeRow):
    """This plan was added or changed. It replaces any with the same key in the week that the seed gives."""

    key = models.CharField(default="")
    title = models.CharField()
    area = models.CharField(default=INBOX)
    day = models.DateField()
    deleted_on = models.DateField(null=True)
