from functools import cached_property

from django.db import models

from episodes.events import log
from episodes.live import announce
from episodes.models import EpisodeRow
from interruptions.events import Resolved, Shown
from interruptions.kind import Kind, kind_named


class Interruption(EpisodeRow):
    """One appearance of a kind: pending, then open, then resolved."""

    site = models.CharField()
    kind_name = models.CharField()
    position = models.PositiveIntegerField(help_text="Names it in URLs, which show no primary key.")
    settings = models.JSONField()
    state = models.JSONField(default=dict, help_text="What its template needs to know of earlier answers.")
    drawing = models.PositiveIntegerField(default=0, help_text="Rises when pages must draw it afresh.")
    shown_at = models.FloatField(null=True)
    outcome = models.CharField(blank=True)

    @cached_property
    def kind(self) -> Kind:
        return kind_named(self.kind_name).model_validate(self.settings)

    @property
    def is_open(self) -> bool:
        return self.shown_at is not None and not self.outcome

    @property
    def is_drawn(self) -> bool:
        return (self.is_open or self.outcome in self.kind.lingering_outcomes) and self.kind.is_in_view(self)

    @property
    def deadline(self) -> float | None:
        if self.shown_at is None or self.outcome or self.kind.lifetime is None:
            return None
        return self.shown_at + self.kind.lifetime

    def show(self) -> None:
        self.shown_at = self.episode.time
        log(self.episode, Shown(site=self.site, kind=self.kind_name))
        self.redraw()
        self.kind.on_show(self)

    def resolve(self, outcome: str) -> None:
        self.outcome = outcome
        log(self.episode, Resolved(site=self.site, kind=self.kind_name, outcome=outcome))
        self.redraw()

    def configure(self, **settings: object) -> None:
        self.settings |= settings
        vars(self).pop("kind", None)
        self.save(update_fields=["settings"])

    def redraw(self, **state: object) -> None:
        self.state |= state
        self.drawing += 1
        self.save()
        announce(self.episode)


class Beacon(EpisodeRow):
    """An event that waits for the end of the action to be logged."""

    name = models.CharField()
    step = models.PositiveIntegerField()
    payload = models.JSONField()
