"""Chooses a run's episodes for a data set, and writes it one episode at a time."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from episodes.models import Episode
from grading.grader import stored_grade
from grading.regrading import stored_episodes
from grading.task import CATALOGUE
from pesterbox.agents.chat_turns import ChatOptions
from pesterbox.conditions import Conditions
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.seeds import FIRST_TRAINING_SEED
from pesterbox_server.review.training import card, rows, shards
from pesterbox_server.runner.recording import ScreenshotMissing
from task_catalogue.split.suites import SPLIT

COLUMNS = {
    "sft": ["messages"],
    "prompt-completion": ["prompt", "completion"],
    "preference": ["prompt", "chosen", "rejected"],
}
TEST_SEED = f"test episodes, with seeds below {FIRST_TRAINING_SEED}, which --allow-test would export"
HELD_OUT = "goals that the suite test holds out, which --allow-test would export"
FAILED = "no success"
NO_ACTIONS = "the agent drove the browser itself, so its actions are not all known"
NO_PAIR = "no failed episode of --against parts from it at an interruption"
NOT_STORED = "not in this database; set PESTERBOX_HOME or DATABASE_URL as they were for the run"
NO_SCREENSHOTS = "screenshots were not recorded, were pruned, or are missing from storage"
GAPS = (NOT_STORED, NO_SCREENSHOTS)


class LeftOut(Exception):
    """Its message says why an episode gives no rows."""


class DataSet:
    def __init__(self, format: str, options: ChatOptions, *, allow_test: bool, against: Iterable[Grade] = ()) -> None:
        self.card = card.Card(format, options)
        self._allow_test = allow_test
        self._failures: dict[object, list[str | None]] = defaultdict(list)
        for grade in (each for each in against if each.success is False):
            self._failures[_spec_of(grade)].append(grade.episode)

    def write(self, grades: Iterable[Grade], folder: Path) -> None:
        """Replaces an earlier data set only once this one is whole, and only if it has rows."""
        readme, earlier = folder / card.FILE, list(folder.glob(shards.PATTERN))
        if not card.is_ours(readme) if readme.exists() else earlier:
            name = readme.name if readme.exists() else earlier[0].name
            raise PesterboxError(f"{folder} has a {name} that no export wrote. Choose another --out.")
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".draft-") as draft:
            with closing(shards.Shards(Path(draft), COLUMNS[self.card.format])) as files:
                for grade in grades:
                    self._add(grade, files)
            if self.card.rows:
                readme.write_text(self.card.text(shards.PATTERN), "utf-8")
                for file in earlier:
                    file.unlink()
                for file in Path(draft).iterdir():
                    file.replace(folder / file.name)

    def _add(self, grade: Grade, files: shards.Shards) -> None:
        try:
            found = self._rows(grade)
        except LeftOut as why:
            self.card.left_out[str(why)] += 1
        else:
            self.card.count(grade, len(found))
            for row in found:
                files.add(row)

    def _rows(self, grade: Grade) -> list[rows.Row]:
        if why := self._objection(grade):
            raise LeftOut(why)
        episode, options = _stored(grade.episode), self.card.options
        try:
            if self.card.format != "preference":
                return list(rows.demonstration(episode, options, as_messages=self.card.format == "sft"))
            if not (pairs := self._pairs(episode, grade)):
                raise LeftOut(NO_PAIR)
            return pairs
        except ScreenshotMissing:
            raise LeftOut(NO_SCREENSHOTS) from None
        except ValueError:
            raise LeftOut(f"the syntax {options.choice.name} can't express one of the actions") from None

    def _pairs(self, episode: Episode, grade: Grade) -> list[rows.Row]:
        """Two habits may go wrong in the same way, which is one pair."""
        found: list[rows.Row] = []
        for wrong in map(_stored, self._failures.get(_spec_of(grade), ())):
            if its_grade := stored_grade(wrong):
                pairs = rows.preference(episode, wrong, its_grade, self.card.options)
                found += [row for row in pairs if row not in found]
        return found

    def _objection(self, grade: Grade) -> str | None:
        if not self._allow_test and grade.seed < FIRST_TRAINING_SEED:
            return TEST_SEED
        if not self._allow_test and grade.suite != CATALOGUE and SPLIT.held_out.has_goal(grade.goal or ""):
            return HELD_OUT
        if grade.screen in ("own", "cdp"):
            return NO_ACTIONS
        return None if grade.success else FAILED


def _stored(episode_id: str | None) -> Episode:
    if not (episode := stored_episodes([episode_id]).get(episode_id)):
        raise LeftOut(NOT_STORED)
    return episode


def _spec_of(grade: Grade) -> tuple[object, ...]:
    return grade.task, grade.task_version, grade.seed, grade.variant, grade.screen, str(Conditions.of(grade))
