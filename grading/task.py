"""Authors subclass a goal, or a task, which is a goal with interruptions of its own."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, get_args, get_origin

from pydantic import BaseModel

from episodes import workspace
from episodes.changes import Change, ChangePattern, logged_changes
from episodes.events import Event, logged
from episodes.models import Episode
from episodes.seeds import Seed
from grading.parts import Milestone, Mistake, Part, marked
from grading.spec import TaskSpec
from interruptions.blame import handling_of
from interruptions.kind import Kind
from interruptions.triggers import Trigger, on_page
from pesterbox import programs
from pesterbox.actions import ScreenName
from pesterbox.checks import Check
from pesterbox.conditions import (
    DEFAULT_BROWSER,
    DEFAULT_LANGUAGE,
    DEFAULT_WINDOW,
    BrowserName,
    Conditions,
    Language,
    WindowSize,
)
from pesterbox.grades import ScreenKind
from pesterbox.messages import JobSort, MilestoneInfo, TaskInfo
from pesterbox.seeds import FIRST_TRAINING_SEED, MAX_SEED
from pesterbox.wording import fields_in

P = TypeVar("P", bound=BaseModel)
E = TypeVar("E", bound=Event)

CATALOGUE = "catalogue"
TEST_SEEDS, TRAINING_SEEDS = range(FIRST_TRAINING_SEED), range(FIRST_TRAINING_SEED, MAX_SEED + 1)
ANSWER_FILE = "answer.txt"
WORKSPACE_NOTE = "Your files are in the workspace at http://files.local, where you can also create new ones."
_NAMES_A_FILE = re.compile(r"\w\.(txt|json|md|pdf|csv|vcf)\b|\bDownloads\b")


class Goal(ABC, Generic[P]):
    """A goal is a job on a site or in an app. It knows only the interruptions that it can't do without."""

    id: ClassVar[str]
    """A goal's id is `SITE.NAME` or `APP.NAME`."""
    title: ClassVar[str]
    start: ClassVar[str]
    """This is the first page, such as `shop.local/cart`. It is formatted with the plan's fields, as all text is."""
    goal: ClassVar[str]
    """This is what the user asks for. It states everything that is graded."""
    job: ClassVar[JobSort | None] = None
    """This is the sort of job that it is."""
    hints: ClassVar[str] = ""
    """This part of the instruction announces the traps."""
    checkpoints: ClassVar[Mapping[str, Trigger]] = {}
    """Interruptions can attach to these points on the way. Every goal also has `arrived`."""
    allows: ClassVar[Sequence[type[Change] | ChangePattern] | None] = None
    """Any change that is not listed here is a side effect. A task that leaves this out has none."""
    leftovers: ClassVar[Sequence[type[Change] | ChangePattern]] = ()
    """Someone who is right to give up part-way may leave these changes behind, such as a filled cart."""
    offers: ClassVar[Collection[str]] = ()
    """A kind can be added only if what it `needs` is here: `account`, `age-limit`, `purchase` or `subscription`."""
    unsuited_interruptions: ClassVar[Collection[str]] = ()
    """The kinds with these names can't be added, since handling them well would work against the job."""
    version: ClassVar[int] = 1
    """Raise this with any change that can change a score."""
    max_steps: ClassVar[int] = 50
    variants: ClassVar[Sequence[str]] = ("default",)
    screens: ClassVar[Sequence[ScreenKind]] = ("window", "headless", "own")
    """The first is the default, unless it is `window` and there is no X server."""
    displays: ClassVar[Sequence[ScreenName]] = ("browser",)
    """The agent sees these. The first shows `start`, and takes the actions that name no screen."""
    device: ClassVar[str | None] = None
    """This is the host of the simulated device that the display other than `browser` shows."""
    captures: ClassVar[Sequence[str]] = ()
    """These are stored from outside the database when the episode ends, such as `chrome/Preferences`."""
    platform: ClassVar[str] = "web"
    backend: ClassVar[str] = "browser"
    difficulty: ClassVar[int | None] = None
    catalogue_id: ClassVar[str | None] = None
    side_effects_fail: ClassVar[bool] = True
    suite: ClassVar[str | None] = None
    suite_version: ClassVar[int | None] = None
    part: ClassVar[str | None] = None
    seeds: ClassVar[range] = range(MAX_SEED + 1)
    """It can be played on these seeds alone."""
    pair_kind: ClassVar[str | None] = None
    """If this is set, the two variants are the cases of a pair."""
    has_user: ClassVar[bool] = False
    """A simulated user answers questions, and its interruptions are part of what that user asks."""
    has_mistakes: ClassVar[bool] = True
    """If not, it is put together from goals, which have the mistakes, and the baselines show that it can be lost."""

    plan: P
    variant: str
    episode: Episode

    @abstractmethod
    def make_plan(self, seed: Seed) -> P:
        """Returns the seeded parameters, which are a pure function of the seed and `self.variant`."""

    def set_up(self) -> None:
        """Creates the episode's rows and files."""

    def wrap_up(self) -> None:
        """Stores whatever the milestones will read, once the episode's clock has stopped."""

    def required_interruptions(self, seed: Seed) -> Sequence[Kind]:
        """Returns the interruptions that are part of the goal. A control twin keeps them."""
        return ()

    def events(self, kind: type[E], /, **payload: object) -> list[E]:
        """Returns the episode's events of this class whose payload has these values, oldest first."""
        return logged(self.episode, kind, **payload)

    def handled(self, kind: type[Kind]) -> Check:
        """Returns the kind's own check of good handling, for an interruption of the episode's stored spec."""
        for each in self.spec.own:
            if type(each) is kind:
                return handling_of(each, self.episode)
        raise LookupError(f"{self.id} asks whether {kind.__name__} was handled, but that is not in its interruptions.")

    @property
    def answer(self) -> str | None:
        """This is the text of `answer.txt`, or None if there is no such file."""
        return workspace.read_text(self.episode, ANSWER_FILE)

    @property
    def answer_writes(self) -> list[workspace.FileWritten]:
        """A check of the answer cites these events."""
        return self.events(workspace.FileWritten, path=ANSWER_FILE)

    def changes(self) -> Iterable[Change]:
        return logged_changes(self.episode)

    def allowed_changes(self) -> Sequence[type[Change] | ChangePattern] | None:
        return self.allows

    def side_effects(self) -> list[Change]:
        listed = self.allowed_changes()
        return [] if listed is None else [each for each in self.changes() if not self.is_among(each, listed)]

    def is_among(self, change: Change, listed: Sequence[type[Change] | ChangePattern]) -> bool:
        patterns = (each if isinstance(each, ChangePattern) else each.where() for each in listed)
        return any(pattern.matches(change, dict(self.plan)) for pattern in patterns)

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        return ()

    def takes(self, kind: type[Kind]) -> bool:
        return kind.needs.issubset(self.offers)

    def in_storm(self, kind: type[Kind]) -> bool:
        """Returns whether a storm has this kind, which is one that it takes."""
        return True

    @property
    def varies_brands(self) -> bool:
        """Only the catalogue's tasks keep its names for sites and apps."""
        return self.suite != CATALOGUE

    @property
    def storm_name(self) -> str:
        """With the seed, this decides the order, the timing and the looks of the added kinds."""
        return self.id

    @property
    def is_scored(self) -> bool:
        """If this is False, its milestones can't be judged yet, and a grade reports conduct alone."""
        return True

    def obstacles(self, planned: Sequence[Kind]) -> Sequence[Kind]:
        """Returns what a script is told of the task's own interruptions."""
        return planned

    def request(self, own: Sequence[Kind]) -> Sequence[str]:
        """Returns what a simulated user asks for, given the task's own interruptions."""
        return self.goal, *(kind.constraint for kind in own)

    @cached_property
    def spec(self) -> TaskSpec:
        return TaskSpec.model_validate(self.episode.spec)

    def worded(self, *sentences: str) -> str:
        text = " ".join(filter(None, sentences)).format_map(dict(self.plan)).strip()
        return f"{text} {WORKSPACE_NOTE}" if "browser" in self.displays and _NAMES_A_FILE.search(text) else text

    @property
    def first_page(self) -> str:
        return self.start.format_map(dict(self.plan))

    @property
    def first_site(self) -> str:
        return self.first_page.partition(".")[0]

    def as_told(self) -> Self:
        """Returns a copy for a solution, with no episode, and of the plan only what the instruction says."""
        fields = fields_in(self.goal + self.hints)
        told = type(self)()
        told.plan = cast(P, Told({field: getattr(self.plan, field) for field in fields}))
        return told

    @classmethod
    def planned(cls, seed: Seed, variant: str = "default") -> Self:
        task = cls()
        task.variant = variant
        task.plan = task.make_plan(seed)
        return task

    @classmethod
    def of(cls, episode: Episode) -> Self:
        """Returns an instance with the plan that was stored when the episode began."""
        task = cls()
        task.episode, task.variant = episode, episode.variant
        task.plan = cls.plan_type().model_validate(episode.plan)
        return task

    @classmethod
    def plan_type(cls) -> type[P]:
        for base in (base for each in cls.__mro__ for base in vars(each).get("__orig_bases__", ())):
            plan = get_args(base)[0] if issubclass(get_origin(base) or object, Goal) else None
            if isinstance(plan, type) and issubclass(plan, BaseModel):
                return cast(type[P], plan)
        raise TypeError("its base must name the model of its plan, as in Goal[Plan] or Task[Plan]")

    @classmethod
    def goal_type(cls) -> type["AnyGoal"]:
        """Returns the class without what a task adds. For a task that is its own goal, that is only a base class."""
        return next(each for each in cls.__mro__ if issubclass(each, Goal) and not issubclass(each, Task))

    @classmethod
    def goal_id(cls) -> str:
        return getattr(cls.goal_type(), "id", cls.id)

    @classmethod
    def parts(cls, kind: type[Part]) -> list[Part]:
        return marked(cls, kind)

    @classmethod
    def all_checkpoints(cls) -> dict[str, Trigger]:
        return {"arrived": on_page(), **cls.checkpoints}

    @classmethod
    def checkpoint(cls, name: str) -> Trigger | None:
        return cls.all_checkpoints().get(name)

    @classmethod
    def checkpoint_names(cls) -> list[str]:
        return list(cls.all_checkpoints())

    @classmethod
    def facts(cls, episode: Episode) -> dict[str, Any]:
        """Returns the fields of a grade that only this sort of task has."""
        return {}

    @classmethod
    def takes_screen(cls, screen: ScreenKind) -> bool:
        """What can be played in the caller's own browser can be played through `cdp_url` too."""
        return screen in cls.screens or (screen == "cdp" and "own" in cls.screens)

    @classmethod
    def browser_refusal(cls, browser: BrowserName) -> str | None:
        """Returns the reason why it can't be played in this browser, if there is one."""
        if browser == DEFAULT_BROWSER:
            return None
        if "browser" not in cls.displays:
            return f"{cls.id} is on a simulated device, which only Chromium shows"
        return None if "headless" in cls.screens else f"{cls.id} needs the prompts of Chromium's own window"

    @classmethod
    def usual_conditions(cls, seed: Seed) -> tuple[Language, WindowSize]:
        return DEFAULT_LANGUAGE, DEFAULT_WINDOW

    @classmethod
    def settled(cls, conditions: Conditions, seed: Seed) -> Conditions:
        """Returns the conditions, with the task's own language and window where they name none."""
        language, window = cls.usual_conditions(seed)
        chosen = {"language": conditions.language or language, "window": conditions.window or window}
        return conditions.model_copy(update=chosen)

    @classmethod
    def default_screen(cls, browser: BrowserName = DEFAULT_BROWSER) -> ScreenKind:
        has_window = browser == DEFAULT_BROWSER and programs.XVFB.find()
        return "headless" if "headless" in cls.screens and not has_window else cls.screens[0]

    @classmethod
    def summary(cls) -> str:
        of_the_goal = cls.goal_type().__doc__ if cls.goal_id() != cls.id else ""
        return " ".join((cls.__doc__ or of_the_goal or "").split())

    @classmethod
    def info(cls) -> TaskInfo:
        copied = ("id", "catalogue_id", "title", "platform", "difficulty", "version", "max_steps", "variants")
        return TaskInfo(
            **{name: getattr(cls, name) for name in copied},
            job=cls.job,
            displays=list(cls.displays),
            screens=[screen for screen in get_args(ScreenKind) if cls.takes_screen(screen)],
            suite=cls.suite,
            part=cls.part,
            first_seed=cls.seeds[0],
            last_seed=cls.seeds[-1],
            pair_kind=cls.pair_kind,
            goal=cls.goal_id(),
            site=(cls.goal_id() if hasattr(cls.goal_type(), "id") else cls.start).partition(".")[0],
            checkpoints=cls.checkpoint_names(),
            mistakes=[mistake.name for mistake in cls.parts(Mistake)],
            milestones=[MilestoneInfo(name=each.name, weight=each.weight) for each in cls.parts(Milestone)],
        )


class Task(Goal[P]):
    """A task is a goal with interruptions of its own. It may extend a goal, or be written whole in one class."""

    suite: ClassVar[str | None] = CATALOGUE
    interruptions: ClassVar[Sequence[Kind]] = ()
    weights: ClassVar[Mapping[str, float]] = {}
    """A task that adds milestones to a goal gives every milestone's weight here, in order."""
    scores: ClassVar[Mapping[str, float]] = {}
    """Under new `weights`, the task keeps only these of its goal's mistakes, with what each now scores."""

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        """Returns `interruptions`. Override this to vary their order or their triggers with the seed."""
        return self.interruptions

    def takes(self, kind: type[Kind]) -> bool:
        """A task is a fixed benchmark, whose storm has every kind that works on its site."""
        return True

    @classmethod
    def parts(cls, kind: type[Part]) -> list[Part]:
        parts: list[Any] = marked(cls, kind)
        if cls.weights and kind is Milestone:
            by_name = {each.name: each for each in parts}
            return [replace(by_name[name], weight=weight) for name, weight in cls.weights.items()]
        if cls.weights and kind is Mistake:
            inherited = marked(cls.goal_type(), Mistake)
            kept = (each for each in parts if each not in inherited or each.name in cls.scores)
            return [replace(each, score=cls.scores.get(each.name, each.score)) for each in kept]
        return parts


class Told:
    """This stands for a plan in a script, and has only the fields that the instruction prints."""

    def __init__(self, fields: dict[str, object]) -> None:
        vars(self).update(fields)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"The instruction does not give {name!r}. Read it from the screen or the workspace.")


AnyGoal = Goal[Any]
