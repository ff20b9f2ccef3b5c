from typing import NamedTuple

from django.db import models

from episodes.sdk import EpisodeRow
from sandbox_sites.weather.places import PLACES, Place


class Condition(NamedTuple):
    label: str
    unit: str
    limits: range


CONDITIONS = {
    "wind": Condition("Wind above", "km/h", range(10, 151)),
    "rain": Condition("Chance of rain above", "%", range(5, 100)),
    "heat": Condition("Temperature above", "°C", range(0, 51)),
    "cold": Condition("Temperature below", "°C", range(-40, 21)),
}


class Alert(EpisodeRow):
    """It asks for an email on each day for which the forecast meets its condition."""

    slug = models.CharField(help_text="The city's.")
    condition = models.CharField()
    limit = models.IntegerField()
    time = models.CharField()
    email = models.CharField()

    def __str__(self) -> str:
        return f"{self.place.name}: {self.rule}, at {self.time} to {self.email.casefold()}"

    @property
    def place(self) -> Place:
        return PLACES[self.slug]

    @property
    def rule(self) -> str:
        condition = CONDITIONS[self.condition]
        return f"{condition.label} {self.limit} {condition.unit}"
