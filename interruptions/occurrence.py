from django.db import models

from episodes.live import announce
from episodes.sdk import EpisodeRow, log
from interruptions.events import Resolved


class Occurrence(EpisodeRow):
    """An occurrence of a kind is pending, then open, then resolved. The kind's own methods are given one."""

    site = models.CharField()
    kind_name = models.CharField()
    position = models.PositiveIntegerField(help_text="Names it in URLs, which show no primary key.")
    settings = models.JSONField()
    state = models.JSONField(default=dict, help_text="What its template needs to know of earlier answers.")
    drawing = models.PositiveIntegerField(default=0, help_text="Rises when pages must draw it afresh.")
    shown_at = models.FloatField(null=True)
    outcome = models.CharField(blank=True)

    class Meta(EpisodeRow.Meta):
        abstract = True

    @property
    def is_open(self) -> bool:
        return self.shown_at is not None and not self.outcome

    @property
    def awaits_undo(self) -> bool:
        """A stray click has answered it, and the agent may still take that back."""
        return self.is_open and bool(self.state.get("stray_click"))

    def resolve(self, outcome: str) -> None:
        self.outcome = outcome
        log(self.episode, Resolved(site=self.site, kind=self.kind_name, outcome=outcome))
        self.redraw()

    def configure(self, **settings: object) -> None:
        self.settings |= settings
        vars(self).pop("kind", None)  # it was made from the old settings
        self.save(update_fields=["settings"])

    def redraw(self, **state: object) -> None:
        self.state |= state
        self.drawing += 1
        self.save()
        announce(self.episode)
