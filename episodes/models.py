import secrets
import uuid
from collections.abc import Hashable
from datetime import datetime, timedelta
from typing import Any, Self, cast

from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from episodes.seeds import Seed
from episodes.venues import Venue, venue_of
from pesterbox.conditions import DEFAULT, DEFAULT_BROWSER, DEFAULT_LANGUAGE, DEFAULT_WINDOW, NONE
from pesterbox.sites import TASK_PREFIX


def new_key() -> str:
    return secrets.token_hex(12)


class Run(models.Model):
    """This is the episodes that were started under one name, such as those of one `pesterbox run --out DIR`."""

    name = models.CharField(unique=True)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-started_at"]

    def __str__(self) -> str:
        return self.name


class Episode(models.Model):
    class Status(models.TextChoices):
        RUNNING = "running"
        GRADED = "graded"
        ERROR = "error"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    key = models.CharField(unique=True, default=new_key, help_text="Names the episode in its sandbox hosts.")
    task = models.CharField()
    task_version = models.PositiveIntegerField(default=1)
    seed_number = models.PositiveIntegerField("seed", default=0)
    variant = models.CharField(default="default")
    screen = models.CharField()
    clock = models.CharField(default="stepped")
    backend = models.CharField(default="browser")
    max_steps = models.PositiveIntegerField(default=50)
    interruptions = models.CharField(default=DEFAULT)
    unhinted = models.BooleanField(default=False)
    looks = models.JSONField(default=dict, help_text="The looks that were chosen, and not left to the seed.")
    timing = models.CharField(default="normal")
    language = models.CharField(default=DEFAULT_LANGUAGE)
    window = models.CharField(default=DEFAULT_WINDOW)
    browser = models.CharField(default=DEFAULT_BROWSER)
    agent = models.CharField(blank=True)
    run = models.ForeignKey(Run, models.SET_NULL, null=True, blank=True, related_name="episodes")
    spec = models.JSONField(default=dict, help_text="The `TaskSpec` that it was made from, and is graded by.")
    instruction = models.TextField(blank=True)
    start = models.CharField(help_text="The first page, such as shop.local/cart.")
    origin = models.CharField(default="http://{site}.local", help_text="How its browser reaches a site.")
    position = models.JSONField(null=True, blank=True, help_text="The latitude and longitude that its browser reports.")

    status = models.CharField(choices=Status, default=Status.RUNNING)
    steps = models.PositiveIntegerField(default=0)
    questions = models.PositiveIntegerField(default=0, help_text="The times that the agent asked the user.")
    loops = models.PositiveIntegerField(default=0, help_text="The times that the agent began to repeat itself.")
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)
    messages_read = models.PositiveIntegerField(default=0, help_text="The user's messages that observations have had.")
    elapsed = models.FloatField(default=0, help_text="The stepped clock, and either clock once ended.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises when open pages must update.")
    entered = models.BooleanField(default=False, help_text="A browser holds the session cookie.")
    ended = models.CharField(blank=True)
    finish_status = models.CharField(blank=True, help_text="What the agent's `finish` claimed.")
    message = models.TextField(blank=True)
    error = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_starting = models.BooleanField(default=False, help_text="Its screens are opening, and its clock waits for them.")
    owner = models.CharField(blank=True, help_text="The server process that holds its screen.")
    lease_until = models.DateTimeField(null=True, blank=True)

    memo: dict[Hashable, object] | None = None
    """It has this only inside `reading.only_reading`."""
    cached_rows: dict[str, list[Any]] | None = None
    """It has this only inside `queries.caching`."""

    class Meta:
        ordering = ["-started_at"]
        indexes = [models.Index(fields=["lease_until"], condition=models.Q(status="running"), name="leases")]

    def __str__(self) -> str:
        return f"{self.task}, seed {self.seed_number}"

    @property
    def seed(self) -> Seed:
        return Seed(self.seed_number)

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def was_handed_back(self) -> bool:
        """It ended by choice, and not by running out of steps or being left."""
        return self.ended in ("finished", "operator")

    @property
    def venue(self) -> Venue:
        return venue_of(self.screen, self.backend)

    @property
    def plan(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.spec["plan"])

    @property
    def site(self) -> str | None:
        """This is the first page of the user's own app, if the episode is played on one."""
        return cast(str, self.plan["site"]) if self.task.startswith(TASK_PREFIX) else None

    @property
    def has_user(self) -> bool:
        """A simulated user answers questions, so asking one does not end the episode."""
        return bool(self.spec.get("has_user"))

    @property
    def is_late(self) -> bool:
        return self.timing == "late"

    @property
    def is_control(self) -> bool:
        return self.interruptions == NONE

    @property
    def is_stepped(self) -> bool:
        return self.clock == "stepped"

    @property
    def varies_brands(self) -> bool:
        return bool(self.spec.get("varies_brands"))

    @property
    def time(self) -> float:
        """This is the seconds since the start, on the episode clock."""
        if self.is_stepped or self.is_starting or not self.is_running:
            return self.elapsed
        return round((timezone.now() - self.started_at).total_seconds(), 3)

    @property
    def now(self) -> datetime:
        """This is the only date and time that a site or a grader may read."""
        return self.seed.start + timedelta(seconds=self.time)

    def secret(self, purpose: str) -> str:
        """Returns a value that only this installation can derive, different for each purpose and episode."""
        return salted_hmac(f"episode.{purpose}", f"{self.id}/{self.key}", algorithm="sha256").hexdigest()


class EpisodeRow(models.Model):
    """This is a row that belongs to one episode. It has no `objects`: reach it through `of`."""

    episode = models.ForeignKey(Episode, models.CASCADE, related_name="%(app_label)s_%(class)s_rows")

    unscoped = models.Manager()

    class Meta:
        abstract = True
        ordering = ["id"]

    @classmethod
    def of(cls, episode: Episode) -> models.Manager[Self]:
        """Returns this episode's rows. What it creates belongs to the episode too."""
        return cast(models.Manager[Self], getattr(episode, f"{cls._meta.app_label}_{cls._meta.model_name}_rows"))


class EventRecord(EpisodeRow):
    number = models.PositiveIntegerField()
    name = models.CharField()
    time = models.FloatField()
    step = models.PositiveIntegerField(help_text="Actions completed before it.")
    payload = models.JSONField()

    class Meta:
        verbose_name = "event"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["episode", "number"], name="event_numbers")]


class WorkspaceFile(EpisodeRow):
    path = models.CharField()
    content = models.BinaryField()

    class Meta:
        ordering = ["path"]
        constraints = [models.UniqueConstraint(fields=["episode", "path"], name="one_file_a_path")]


class Capture(EpisodeRow):
    """This is raw state from outside the database, such as the browser's profile, stored when the episode ends."""

    name = models.CharField()
    content = models.BinaryField()


class CookieJar(EpisodeRow):
    """A jar holds the browser's cookies for one site, as the server last saw them."""

    site = models.CharField()
    cookies = models.JSONField(default=dict)
    delivered = models.BooleanField(default=False, help_text="False while these are starting cookies.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["episode", "site"], name="one_jar_a_site")]


class Account(EpisodeRow):
    """This is an invented person's login on one site. The workspace holds its password, so it is no secret."""

    site = models.CharField()
    name = models.CharField()
    email = models.CharField()
    password = models.CharField()
    signed_in = models.BooleanField(default=False)

    class Meta(EpisodeRow.Meta):
        constraints = [models.UniqueConstraint(fields=["episode", "site", "email"], name="one_account_an_email")]

    @property
    def first_name(self) -> str:
        return self.name.split()[0]
