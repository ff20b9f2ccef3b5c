"""Writes the data card, which says what a data set holds, and which `datasets` reads to find its files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from pesterbox.agents.chat_turns import ChatOptions
from pesterbox.conditions import Conditions
from pesterbox.grades import Grade
from pesterbox.seeds import FIRST_TRAINING_SEED
from pesterbox.wording import counted
from task_catalogue.split.suites import SPLIT

FILE = "README.md"
TITLE = "# Pesterbox data set"
_SHAPING_SETTINGS = ("screenshots", "max_pixels", "turns")


def is_ours(file: Path) -> bool:
    return f"\n{TITLE}\n".encode() in file.read_bytes().replace(b"\r", b"")


@dataclass
class Card:
    """It keeps counts, and nothing for each episode."""

    format: str
    options: ChatOptions
    rows: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    held_out: Counter[str] = field(default_factory=Counter)
    _tasks: Counter[tuple[str, ...]] = field(default_factory=Counter)
    _settings: Counter[tuple[str, ...]] = field(default_factory=Counter)
    _seeds: dict[str, tuple[int, int]] = field(default_factory=dict)

    def count(self, grade: Grade, rows: int) -> None:
        self.rows += rows
        split = "train" if grade.seed >= FIRST_TRAINING_SEED else "test"
        lowest, highest = self._seeds.get(split, (grade.seed, grade.seed))
        self._seeds[split] = min(lowest, grade.seed), max(highest, grade.seed)
        suite = f"{grade.suite} {grade.suite_version or ''}".strip() if grade.suite else "none"
        self._tasks[grade.task, f"{grade.task_version}", f"{grade.verifier_version}", suite, split] += 1
        self._settings[grade.agent or "", grade.screen, str(Conditions.of(grade))] += 1
        kinds = (each.name for each in grade.encounters if each.name in SPLIT.held_out.kinds)
        self.held_out.update([*kinds, *[grade.goal or ""] * SPLIT.held_out.has_goal(grade.goal or "")])

    @property
    def episodes(self) -> int:
        return self._tasks.total()

    @property
    def agent(self) -> str:
        """A model that was trained on it plays under this name."""
        given = self.options.model_dump(include=set(_SHAPING_SETTINGS), exclude_unset=True)
        return ",".join([f"chat:{self.options.model}", self.options.chosen, *(f"{k}={v}" for k, v in given.items())])

    def text(self, files: str) -> str:
        config = ["- config_name: default", f"  data_files: {files}"]
        # `datasets` keys its cache on the header alone, and would go on giving the rows of an earlier export.
        config.append(f"  description: Export {uuid4()}")
        return "\n".join(["---", "license: mit", "configs:", *config, "---", "", TITLE, "", *self._body(), ""])

    def _body(self) -> Iterator[str]:
        yield f"{counted(self.rows, 'row')} from {counted(self.episodes, 'episode')}, in the format `{self.format}`."
        yield f"Pesterbox {version('pesterbox')} wrote it. Its sites, devices and people are simulated."
        yield from ("", "The prompt, the history and the pictures are those of this agent:", "", f"    {self.agent}")
        yield from ("", "## Split", "", f"The split is at version {SPLIT.version}.")
        yield from (f"Seeds for `{split}` run from {low} to {high}." for split, (low, high) in self._seeds.items())
        if "test" in self._seeds:
            yield "**It has test episodes. A model that is trained on it can't be fairly tested on those seeds.**"
        if self.held_out:
            yield f"**It has goals or kinds that `test` holds out:** {', '.join(map(_plain, sorted(self.held_out)))}."
        yield from _table("Tasks", ("Task", "Version", "Verifier", "Suite", "Split"), self._tasks.items())
        yield from _table("Settings", ("Agent", "Screen", "Conditions"), self._settings.items())
        if self.left_out:
            yield from _table("Left out", ("Why",), (((why,), count) for why, count in self.left_out.items()))


def _table(title: str, columns: tuple[str, ...], counts: Iterable[tuple[tuple[str, ...], int]]) -> Iterator[str]:
    yield from ("", f"## {title}", "", f"| {' | '.join(columns)} | Episodes |", "|---" * len(columns) + "|--:|")
    yield from (f"| {' | '.join(map(_plain, cells))} | {count} |" for cells, count in sorted(counts))


def _plain(text: str) -> str:
    """An agent's name is the user's text, which must not become markup."""
    return re.sub(r"([\\|<>&\[\]`*])", r"\\\1", " ".join(text.split()))
