from django.db import models

from episodes.sdk import EpisodeRow


class Submission(EpisodeRow):
    """This is the last form that was accepted, and the redirect that answered it.

    A 307 takes one form to a second address.
    """

    fingerprint = models.CharField()
    url = models.TextField()
    status = models.PositiveSmallIntegerField()
    location = models.TextField()
    cookies = models.JSONField(help_text="The value of each Set-Cookie header.")
