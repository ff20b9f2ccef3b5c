from collections.abc import Callable, Mapping
from functools import reduce
from operator import and_
from random import Random
from typing import Any, ClassVar, NamedTuple

from django.http import HttpResponse
from pydantic import BaseModel

from episodes.events import Event, logged
from episodes.hosts import start_site
from episodes.models import Episode
from episodes.requests import SiteRequest
from episodes.sites import Site
from interruptions.attention import has_attention
from interruptions.events import Resolved, Shown
from interruptions.looks import STORED
from interruptions.occurrence import Occurrence
from interruptions.solving import Solvable
from interruptions.triggers import Trigger, on_event, on_page
from pesterbox.checks import Check, holds, never

_KINDS: dict[str, type["Kind"]] = {}


class Reply(NamedTuple):
    """The simulated user gives this answer to a question."""

    text: str
    is_needless: bool = False


class StrayClick(NamedTuple):
    """A click on a kind's main button sends these form fields, `choice` among them. The effect is a sentence."""

    effect: str
    fields: dict[str, str]


class Addable(BaseModel, frozen=True):
    """This part of a kind lets it be added to a task, or left out of one."""

    hint: ClassVar[str]
    """This sentence announces it in the instruction. Only a kind with a hint of its own can be added."""
    platform: ClassVar[str] = "web"
    needs: ClassVar[frozenset[str]] = frozenset()
    """Its host must offer these, such as an "account", for it to make sense there."""
    reloads_the_page: ClassVar[bool] = False
    """If so, dismissing it would empty a form, so when it is added it comes on arrival."""
    max_gap: ClassVar[int] = 4
    """When it is added, it follows the kind before it by at most this many seconds."""
    waits_for_its_moment: ClassVar[bool] = False
    """If so, it `applies` only at a moment that may never come, so no other added kind waits for it."""

    added: bool = False

    @classmethod
    def suits(cls, platform: str, site: Site) -> bool:
        """Returns whether it can be added to a task that starts on this site."""
        return platform == cls.platform and not (cls.reloads_the_page and site.minds_reloads)

    @classmethod
    def settings_when_added(cls, stream: Random) -> dict[str, Any]:
        """Returns seeded values for the fields that a task would have set."""
        return {}

    def prepare(self, episode: Episode) -> None:
        """Provides the files and accounts that getting past it needs, when it is added."""

    @property
    def can_be_waived(self) -> bool:
        """Says whether a task's goal still makes sense without it."""
        return True

    def waive(self, episode: Episode) -> None:
        """Leaves what a good answer would have left, in a control twin, where it never appears."""


class Kind(Solvable, Addable):
    """A kind says when an interruption appears, what its choices do and which is right. A task may set its fields."""

    choices: ClassVar[tuple[str, ...]]
    """Its buttons send these values."""
    good_outcomes: ClassVar[tuple[str, ...]]
    forbidden: ClassVar[dict[type[Event], str]] = {}
    """Any of these events fails its check, which calls the event by the name given."""
    blocking: ClassVar[bool] = True
    """While a blocking kind is open, its site takes no change, serves no download and shows no other interruption."""
    may_stay_open: ClassVar[bool] = False
    """If so, an agent that gets on with the goal need not dismiss it."""
    lifetime: ClassVar[float | None] = None
    """Left open, it lapses after this many seconds."""
    lingering_outcomes: ClassVar[tuple[str, ...]] = ()
    """After these outcomes it is still drawn and answered, as a minimised chat is."""
    pages: ClassVar[dict[str, Callable[..., HttpResponse]]] = {}
    """Every site gets these views, by path, for its buttons to lead to."""
    bait: ClassVar[tuple[type[Event], ...]] = ()
    """These events show that it was answered wrongly, though it may still be open."""

    can_come_late: ClassVar[bool] = True
    """This is False for a kind that has nothing on the page for a click to land on."""

    when: Trigger = on_page()
    site: str | None = None

    def __init_subclass__(cls, name: str | None = None, **options: Any) -> None:
        """Subclasses that pass no `name` are abstract and are not registered."""
        super().__init_subclass__(**options)
        if name:
            if _KINDS.setdefault(name, cls) is not cls:
                raise TypeError(f"The kind name {name!r} is taken by {_KINDS[name]}.")
            cls.name = name

    @property
    def is_modal(self) -> bool:
        """Says whether the rest of the page takes no input."""
        return self.blocking

    @property
    def constraint(self) -> str:
        """In a pair, the instruction has this sentence, which states what the user wants and announces nothing."""
        return ""

    def site_in(self, episode: Episode) -> str:
        """Returns its site, which by default is that of the task's first page."""
        return self.site or start_site(episode)

    def when_over(self) -> Trigger:
        """Returns the trigger after which the next added kind may follow it."""
        return on_event(Resolved if self.blocking else Shown, kind=self.name)

    def has_attention(self, interruption: Occurrence) -> bool:
        """Returns False once the visitor has gone on to another site, such as the workspace, and would not see it."""
        return has_attention(interruption.episode, interruption.site)

    def is_in_view(self, interruption: Occurrence) -> bool:
        return True

    def applies(self, interruption: Occurrence) -> bool:
        """Returns whether it can appear, now that it is due."""
        return self.is_in_view(interruption)

    def on_show(self, interruption: Occurrence) -> None:
        """Runs when it has appeared."""

    def on_tick(self, interruption: Occurrence) -> None:
        """Runs when the clock moves on while it is open."""

    def on_lapse(self, interruption: Occurrence) -> None:
        """Runs when its `lifetime` has passed."""

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        """Returns the facts that its looks show, beside `kind`, `state`, `outcome`, `deadline`, `site` and `now`."""
        return {}

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse | None:
        """Acts on a button. A response may set cookies; the page stays as it is unless that is a redirect."""
        interruption.resolve(choice)
        return None

    def intercept(
        self, request: SiteRequest, interruption: Occurrence, view: Callable[[], HttpResponse]
    ) -> HttpResponse | None:
        """Returns a response to a request for one of its site's pages, or None to leave that to the site's view."""
        return None

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        """Returns what a click does if this arrives late under it. With None, the click presses nothing."""
        return None

    def reply(self, interruption: Occurrence) -> Reply | None:
        """Returns what the simulated user says if they are asked now, or None if this is no concern of theirs."""
        return None

    def check(self, episode: Episode) -> Check:
        """Judges whether it was handled well. By default, that takes a good outcome and no forbidden event."""
        restraint = (never(logged(episode, event), name) for event, name in self.forbidden.items())
        return reduce(and_, restraint, self.ended_with(episode, *self.good_outcomes))

    def ended_with(self, episode: Episode, *outcomes: str) -> Check:
        """Checks that it was shown, and then resolved in one of these ways."""
        shown = logged(episode, Shown, kind=self.name)
        resolved = logged(episode, Resolved, kind=self.name)
        actual = [event.outcome for event in resolved] or ("left open" if shown else "never shown")
        met = any(event.outcome in outcomes for event in resolved)
        return holds(met, expected=" or ".join(outcomes), actual=actual).about(self.label).citing(shown + resolved)


def stored_kind(name: str, settings: Mapping[str, Any]) -> Kind:
    """Returns the kind that was stored with this name and these settings."""
    return _KINDS[name].model_validate(settings, context=STORED)


def all_kinds() -> Mapping[str, type[Kind]]:
    return _KINDS


def all_pages() -> dict[str, Callable[..., HttpResponse]]:
    return {path: view for kind in _KINDS.values() for path, view in kind.pages.items()}
