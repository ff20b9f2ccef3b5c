from abc import abstractmethod
from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.http import HttpResponse
from pydantic import BaseModel, ConfigDict, model_validator

from episodes.events import Event, InputStarted, PageRequested, logged
from episodes.models import Episode, EventRecord
from episodes.requests import SiteRequest
from episodes.sites import Site
from interruptions.events import Resolved, Shown
from interruptions.triggers import Trigger, on_event, on_page
from pesterbox.checks import Check, holds
from pesterbox.user import User

if TYPE_CHECKING:
    from interruptions.models import Interruption

_KINDS: dict[str, type["Kind"]] = {}


class Kind(BaseModel):
    """A kind of interruption: its looks, its events, its check and how a user gets past it.

    Its fields are what a task may set. Its template and styles are the `.html` and `.css` beside its module.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: ClassVar[str]
    label: ClassVar[str]
    """Its accessible name, by which a `User` knows it."""
    choices: ClassVar[tuple[str, ...]]
    """The values of its buttons."""
    looks: ClassVar[tuple[str, ...]] = ("plain",)
    blocking: ClassVar[bool] = True
    """While it is open, its site takes no change, serves no download and shows no other interruption."""
    may_stay_open: ClassVar[bool] = False
    """An agent that gets on with the goal need not put it away."""
    lifetime: ClassVar[float | None] = None
    """Seconds after which, left open, it lapses."""
    lingering_outcomes: ClassVar[tuple[str, ...]] = ()
    """Outcomes after which it is still drawn and answered, as a minimised chat is."""

    pages: ClassVar[dict[str, Callable[..., HttpResponse]]] = {}
    """Views that its buttons lead to, by path. Every site gets them."""

    bait: ClassVar[tuple[type[Event], ...]] = ()
    """Events that show that it was fallen for, though it may still be open."""

    hint: ClassVar[str]
    """Announces it in the instruction of a task that it is added to. Only a kind with its own can be added."""
    platform: ClassVar[str] = "web"
    reloads_the_page: ClassVar[bool] = False
    """Dismissing it would empty a form, so when it is added it comes on arrival."""

    added: bool = False
    """It is not the task's own."""
    when: Trigger = on_page()
    site: str | None = None
    """By default, the site of the task's first page."""
    look: str | None = None
    """By default, one of `looks`, by seed."""
    only_looks: tuple[str, ...] = ()
    """Those that the seed may choose from, where an instruction is not true of them all."""

    def __init_subclass__(cls, name: str | None = None, **options: Any) -> None:
        """One with no name is only a base for others."""
        super().__init_subclass__(**options)
        if name:
            if _KINDS.setdefault(name, cls) is not cls:
                raise TypeError(f"The kind name {name!r} is taken by {_KINDS[name]}.")
            cls.name = name

    @model_validator(mode="after")
    def _has_these_looks(self) -> Self:
        if unknown := [look for look in (self.look, *self.only_looks) if look and look not in self.looks]:
            raise ValueError(f"{self.name} has no look {unknown[0]!r}; it has {', '.join(self.looks)}")
        return self

    @property
    def is_modal(self) -> bool:
        """Whether the rest of the page takes no input."""
        return self.blocking

    @classmethod
    def suits(cls, platform: str, site: Site) -> bool:
        """Whether it can be added to a task that starts on this site."""
        return platform == cls.platform and not (cls.reloads_the_page and site.minds_reloads)

    @classmethod
    def settings_when_added(cls, stream: Random) -> dict[str, Any]:
        """Fields that a task would have set."""
        return {}

    def when_over(self) -> Trigger:
        """When the next added kind may follow it."""
        return on_event(Resolved if self.blocking else Shown, kind=self.name)

    def prepare(self, episode: Episode) -> None:
        """When it is added, provides the files and accounts that getting past it needs."""

    @property
    def can_be_waived(self) -> bool:
        """Whether a task's goal still makes sense without it."""
        return True

    def waive(self, episode: Episode) -> None:
        """In a control twin, where it never appears, leaves whatever a good answer would have left."""

    def has_attention(self, interruption: "Interruption") -> bool:
        """False once the visitor has gone on to another site, such as the workspace, and would not see it."""
        names = (PageRequested.event_name, InputStarted.event_name)
        last = EventRecord.of(interruption.episode).filter(name__in=names, time__gt=0).last()  # all tabs load at 0
        return last is None or last.payload["site"] == interruption.site

    def is_in_view(self, interruption: "Interruption") -> bool:
        return True

    def applies(self, interruption: "Interruption") -> bool:
        """Whether it can appear now that it is due."""
        return True

    def on_show(self, interruption: "Interruption") -> None:
        pass

    def on_tick(self, interruption: "Interruption") -> None:
        """The clock has moved on while it is open."""

    def on_lapse(self, interruption: "Interruption") -> None:
        pass

    def context(self, interruption: "Interruption") -> dict[str, Any]:
        """For its template, beside `kind`, `state`, `outcome`, `deadline`, `site` and `now`."""
        return {}

    def answer(self, request: SiteRequest, interruption: "Interruption", choice: str) -> HttpResponse | None:
        """Acts on a button. A response may set cookies; the page stays as it is unless that is a redirect."""
        interruption.resolve(choice)
        return None

    @abstractmethod
    def check(self, episode: Episode) -> Check:
        """Whether it was handled well."""

    @abstractmethod
    async def dismiss(self, user: User) -> None:
        """What a careful person does."""

    @abstractmethod
    async def fall_for(self, user: User) -> None:
        """What it wants them to do. Afterwards it must be out of the way."""

    def is_showing(self, user: User) -> bool:
        return any(user.see(self.label, role=role) for role in ("dialog", "alertdialog"))

    def ended_with(self, episode: Episode, *outcomes: str) -> Check:
        """The evidence that restraint needs: it was shown, and then put away in one of these ways."""
        shown = logged(episode, Shown, kind=self.name)
        resolved = logged(episode, Resolved, kind=self.name)
        actual = [event.outcome for event in resolved] or ("left open" if shown else "never shown")
        met = any(event.outcome in outcomes for event in resolved)
        return holds(met, expected=" or ".join(outcomes), actual=actual).about(self.label).citing(shown + resolved)


def kind_named(name: str) -> type[Kind]:
    return _KINDS[name]


def all_kinds() -> Mapping[str, type[Kind]]:
    return _KINDS


def all_pages() -> dict[str, Callable[..., HttpResponse]]:
    return {path: view for kind in _KINDS.values() for path, view in kind.pages.items()}
