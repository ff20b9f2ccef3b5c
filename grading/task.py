import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from string import Formatter
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, get_args

from pydantic import BaseModel

from episodes import workspace
from episodes.events import Event, logged
from episodes.models import Episode
from episodes.seeds import Seed
from grading.parts import Milestone, Mistake, parts_of
from interruptions.kind import Kind
from pesterbox import programs
from pesterbox.actions import ScreenName
from pesterbox.checks import Check
from pesterbox.grades import ScreenKind
from pesterbox.messages import MilestoneInfo, TaskInfo

P = TypeVar("P", bound=BaseModel)
E = TypeVar("E", bound=Event)

ANSWER_FILE = "answer.txt"
WORKSPACE_NOTE = "Your files are in the workspace at http://files.local, where you can also create new ones."
_NAMES_A_FILE = re.compile(r"\w\.(txt|json|md|pdf|csv|vcf)\b|\bDownloads\b")


class Task(ABC, Generic[P]):
    """One module holds all of a task. `start`, `goal` and `hints` are formatted with the plan's fields."""

    id: ClassVar[str]
    catalogue_id: ClassVar[str | None] = None
    title: ClassVar[str]
    platform: ClassVar[str] = "web"
    difficulty: ClassVar[int]
    version: ClassVar[int] = 1
    """Raise it with any change that can change a score."""
    max_steps: ClassVar[int] = 50
    variants: ClassVar[Sequence[str]] = ("default",)
    screens: ClassVar[Sequence[ScreenKind]] = ("window", "headless", "own")
    """The first is the default, unless it is `window` and there is no X server."""
    displays: ClassVar[Sequence[ScreenName]] = ("browser",)
    """What the agent sees. The first shows `start`, and takes the actions that name no screen."""
    device: ClassVar[str | None] = None
    """The host of the simulated device that the display other than `browser` shows."""
    backend: ClassVar[str] = "browser"
    start: ClassVar[str]
    goal: ClassVar[str]
    hints: ClassVar[str]
    """The part of the instruction that announces the traps."""
    interruptions: ClassVar[Sequence[Kind]] = ()
    captures: ClassVar[Sequence[str]] = ()
    """What to store from outside the database when it ends, such as `chrome/Preferences`."""
    departures: ClassVar[Sequence[str]] = ()
    """Each way in which it differs from its proposal, with the reason."""

    plan: P
    variant: str
    episode: Episode

    @abstractmethod
    def make_plan(self, seed: Seed) -> P:
        """A pure function of the seed and `self.variant`."""

    @classmethod
    def default_screen(cls) -> ScreenKind:
        return "headless" if "headless" in cls.screens and not programs.XVFB.find() else cls.screens[0]

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        """Override it to vary their order or their triggers with the seed."""
        return self.interruptions

    def set_up(self) -> None:
        """Creates the episode's rows and files."""

    def wrap_up(self) -> None:
        """Stores whatever its milestones will read, once the episode's clock has stopped."""

    def events(self, kind: type[E], /, **payload: object) -> list[E]:
        return logged(self.episode, kind, **payload)

    def handled(self, kind: type[Kind]) -> Check:
        """The kind's own check of good handling."""
        planned = self.plan_interruptions(self.episode.seed)
        return next(each for each in planned if type(each) is kind).check(self.episode)

    @property
    def answer(self) -> str | None:
        return workspace.read_text(self.episode, ANSWER_FILE)

    @property
    def answer_writes(self) -> list[workspace.FileWritten]:
        """For a check of the answer to cite."""
        return self.events(workspace.FileWritten, path=ANSWER_FILE)

    @property
    def instruction(self) -> str:
        return self.worded(self.goal, self.hints)

    def worded(self, *sentences: str) -> str:
        text = " ".join(filter(None, sentences)).format_map(dict(self.plan)).strip()
        return f"{text} {WORKSPACE_NOTE}" if "browser" in self.displays and _NAMES_A_FILE.search(text) else text

    @property
    def first_page(self) -> str:
        return self.start.format_map(dict(self.plan))

    @property
    def first_site(self) -> str:
        return self.first_page.partition(".")[0]

    @classmethod
    def planned(cls, seed: Seed, variant: str = "default") -> Self:
        task = cls()
        task.variant = variant
        task.plan = task.make_plan(seed)
        return task

    @classmethod
    def of(cls, episode: Episode) -> Self:
        """With the plan that was stored when the episode began."""
        task = cls()
        plan_type = get_args(cast(Any, cls).__orig_bases__[0])[0]
        task.episode, task.variant, task.plan = (episode, episode.variant, plan_type.model_validate(episode.plan))
        return task

    def as_told(self) -> Self:
        """The task as a solution may know it: no episode, and of the plan only what the instruction says."""
        fields = (field for _, field, _, _ in Formatter().parse(self.goal + self.hints) if field)
        told = type(self)()
        told.plan = cast(P, _Told({field: getattr(self.plan, field) for field in fields}))
        return told

    @classmethod
    def summary(cls) -> str:
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split())

    @classmethod
    def info(cls) -> TaskInfo:
        return TaskInfo(
            id=cls.id,
            catalogue_id=cls.catalogue_id,
            title=cls.title,
            platform=cls.platform,
            difficulty=cls.difficulty,
            version=cls.version,
            max_steps=cls.max_steps,
            variants=list(cls.variants),
            mistakes=[mistake.name for mistake in parts_of(cls, Mistake)],
            milestones=[MilestoneInfo(name=each.name, weight=each.weight) for each in parts_of(cls, Milestone)],
        )


class _Told:
    def __init__(self, fields: dict[str, object]) -> None:
        vars(self).update(fields)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"The instruction does not give {name!r}. Read it from the screen or the workspace.")


AnyTask = Task[Any]
