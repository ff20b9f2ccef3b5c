from django.db import models

from episodes.sdk import EpisodeRow
from sandbox_sites.clinic.diary import Slot
from sandbox_sites.clinic.services import SERVICES


class Appointment(EpisodeRow):
    """This appointment was booked during the episode. Cancelling deletes it, and the log keeps the story."""

    service = models.CharField()
    starts = models.DateTimeField()
    practitioner = models.CharField()
    reason = models.CharField(blank=True)
    reminder = models.BooleanField()

    class Meta:
        ordering = ["starts"]

    @property
    def slot(self) -> Slot:
        return Slot(SERVICES[self.service], self.starts, self.practitioner)
