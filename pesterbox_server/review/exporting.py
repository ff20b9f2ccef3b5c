"""This module holds a run's results for a spreadsheet, and its trajectories for training."""

import csv
import json
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any

from episodes.models import Episode, EventRecord
from pesterbox.grades import OUTCOMES, Grade
from pesterbox_server.review.verdicts import Verdict, reviewed
from pesterbox_server.runner.models import Turn
from pesterbox_server.runner.recording import ScreenshotMissing, read_screenshot

_LISTS = ("violations", "violation_details", "milestones", "requirements", "encounters")
_REVIEW_COLUMNS = {
    "review_verdict": "verdict",
    "review_score": "score",
    "review_note": "note",
    "reviewer": "reviewer",
    "reviewed_at": "reviewed_at",
    "review_applies": "applies",
}
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(grades: Sequence[Grade], verdicts: Mapping[str, Verdict], file: Path) -> None:
    rows = [
        _row(grade) | _review_cells(_review_of(grade, verdicts) or {}, as_reviewed)
        for grade, as_reviewed in zip(grades, reviewed(grades, verdicts), strict=True)
    ]
    # The byte-order mark tells Excel that it is UTF-8.
    with file.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
        writer.writeheader()
        writer.writerows({name: as_cell(value) for name, value in row.items()} for row in rows)


def as_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if not isinstance(value, str):
        return value
    is_formula = value.startswith(("\t", "\r", "\n")) or (
        unicodedata.normalize("NFKC", value).lstrip().startswith(_FORMULA_STARTS)
    )
    return f"'{value}" if is_formula else value


def _row(grade: Grade) -> dict[str, object]:
    listed: dict[str, list[str]] = {
        "violations": grade.violations,
        "milestones_lost": [each.name for each in grade.milestones if each.earned < 1],
        "requirements_unmet": [each.name for each in grade.requirements if not each.met],
        **{str(name): [each.name for each in grade.encounters if each.outcome == name] for name in OUTCOMES},
        "side_effects": [each.name for each in grade.side_effects],
        "looks": [f"{each.name}={each.look}" for each in grade.encounters if each.look],
        "goal": [grade.goal or ""],
        "checkpoints": grade.checkpoints,
        "refused_origins": grade.refused_origins,
        "page_value": [] if grade.page_value is None else [json.dumps(grade.page_value, ensure_ascii=False)],
    }
    return grade.model_dump(exclude={*_LISTS, *listed}) | {name: " ".join(names) for name, names in listed.items()}


def _review_cells(review: Mapping[str, object], as_reviewed: Grade) -> dict[str, object]:
    cells = {column: review.get(field) for column, field in _REVIEW_COLUMNS.items()}
    return cells | {"score_as_reviewed": as_reviewed.score, "success_as_reviewed": as_reviewed.success}


def _review_of(grade: Grade, verdicts: Mapping[str, Verdict]) -> dict[str, object] | None:
    verdict = verdicts.get(grade.episode or "")
    return vars(verdict) | {"reviewed_at": verdict.reviewed_at.isoformat(timespec="seconds")} if verdict else None


class TrajectoryWriter:
    """It writes one episode a line, and copies the pictures beside it."""

    def __init__(self, folder: Path, verdicts: Mapping[str, Verdict]) -> None:
        self.folder = folder
        self.verdicts = verdicts
        self.file = folder / "trajectories.jsonl"
        self.lost_images = 0
        self.unrecorded = 0

    def write(self, episodes: Sequence[tuple[Episode, Grade]]) -> None:
        with self.file.open("w", encoding="utf-8") as stream:
            for episode, grade in episodes:
                stream.write(json.dumps(self._trajectory(episode, grade)) + "\n")

    def _trajectory(self, episode: Episode, grade: Grade) -> dict[str, Any]:
        """A turn stores actions with what followed them. A step pairs them with what the agent saw before."""
        turns = list(Turn.of(episode).all())
        seen = [self._observation(episode, turn) for turn in turns]
        if not turns or turns[0].actions:  # an agent with a browser of its own is given no first observation
            turns, seen = [Turn(), *turns], [None, *seen]
        return {
            "episode": str(episode.id),
            "instruction": episode.instruction,
            "complete": not any(each and each["screenshot_error"] for each in seen),
            "steps": [
                {"observation": before, "actions": turn.actions, **turn.notes, "results": turn.observation["results"]}
                for (_, before), (turn, _) in pairwise(zip(turns, seen, strict=True))
            ],
            "last_observation": seen[-1],
            "events": list(EventRecord.of(episode).values("number", "name", "time", "step", "payload")),
            "grade": grade.model_dump(mode="json"),
            "review": _review_of(grade, self.verdicts),
        }

    def _observation(self, episode: Episode, turn: Turn) -> dict[str, Any] | None:
        """An observation that lacks a picture which the agent had says why, in `screenshot_error`."""
        seen = {name: value for name, value in turn.observation.items() if name != "results"}
        seen |= {"messages": seen.get("messages", []), "screens": {}, "screenshot_error": None}
        if episode.venue.holds_screens and not turn.observation["screens"]:
            self.unrecorded += 1
            seen["screenshot_error"] = "The screenshot was not recorded, or was pruned."
        for name, shot in turn.observation["screens"].items():
            try:
                image = self._copy(episode, read_screenshot(turn, name), shot["image"])
            except ScreenshotMissing as missing:
                self.lost_images += 1
                image, seen["screenshot_error"] = None, missing.message
            seen["screens"][name] = shot | {"image": image}
        return seen

    def _copy(self, episode: Episode, content: bytes, stored: str) -> str:
        path = PurePosixPath("images", str(episode.id), PurePosixPath(stored).name)
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(content)
        return str(path)
