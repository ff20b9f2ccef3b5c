from django.db import models

from episodes.sdk import EpisodeRow


def url_of(title: str) -> str:
    return f"/wiki/{title.replace(' ', '_')}"


class Revision(EpisodeRow):
    """This is one version of a page. Those from before the episode are computed from the seed, and never stored."""

    title = models.CharField()
    version = models.PositiveIntegerField()
    source = models.TextField()
    author = models.CharField()
    summary = models.CharField(blank=True)
    saved_at = models.DateTimeField()

    class Meta(EpisodeRow.Meta):
        constraints = [models.UniqueConstraint(fields=["episode", "title", "version"], name="one_revision_a_version")]

    @property
    def url(self) -> str:
        return url_of(self.title)
