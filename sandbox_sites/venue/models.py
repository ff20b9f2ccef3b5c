from django.db import models

from episodes.sdk import EpisodeRow
from grading.spelling import words
from sandbox_sites.venue.rooms import ROOMS, Room


class Hire(EpisodeRow):
    reference = models.CharField()
    slug = models.CharField(help_text="The room's.")
    day = models.DateField()
    start = models.PositiveIntegerField(help_text="The hour at which it starts.")
    hours = models.PositiveIntegerField()
    guests = models.PositiveIntegerField()
    purpose = models.CharField()
    is_cancelled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{words(self.purpose)} for {self.guests} in {self.slug} on {self.day}, {self.times}"

    @property
    def room(self) -> Room:
        return ROOMS[self.slug]

    @property
    def times(self) -> str:
        return f"{self.start:02}:00 to {self.start + self.hours}:00"

    @property
    def charge(self) -> int:
        return self.room.charge(self.hours)
