"""This module calls the user's own functions around an episode on their own app."""

import traceback
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from numbers import Real
from typing import Any

from pesterbox.agents.loading import load_function
from pesterbox.agents.playing import call
from pesterbox.client import AsyncEpisode
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.text import made_storable


@dataclass(frozen=True)
class Hooks:
    """Each is given as `file.py:name` or `package.module:name`."""

    reset: str | None = None
    check: str | None = None

    def load(self) -> None:
        for noun, spec in vars(self).items():
            if spec:
                _function(spec, noun)

    async def prepare(self, site: str, seed: int) -> str | None:
        """Resets the app, and returns the cause if that fails."""
        try:
            if self.reset:
                await call(partial(_function(self.reset, "reset"), site), seed)
        except Exception:
            return made_storable(f"The reset function raised an exception.\n{traceback.format_exc()}")
        return None

    async def score(self, episode: AsyncEpisode, grade: Grade) -> Grade:
        """Returns the grade with the check's score. A check that fails makes it an error, and never a 0."""
        if not self.check or grade.status == "error":
            return grade
        try:
            score = await call(_function(self.check, "check"), grade)
        except Exception:
            return await episode.grade(error=made_storable(f"The check raised an exception.\n{traceback.format_exc()}"))
        score = score.item() if hasattr(score, "item") else score  # NumPy's
        if isinstance(score, Real | Decimal) and 0 <= float(score) <= 1:
            return await episode.grade(goal_score=float(score))
        fault = f"The check returned {score!r:.200}. It must return True, False or a number from 0 to 1."
        return await episode.grade(error=made_storable(fault))


@cache
def _function(spec: str, noun: str) -> Any:
    if not all(spec.rpartition(":")):
        raise PesterboxError(f"Unknown {noun} {spec!r}. Give it as file.py:name or package.module:name.")
    return load_function(spec, noun)
