"""This agent reads nothing. It repeats whatever was done at the most similar screenshot of an exported run.

    pesterbox run --agent reference --suite train --screen headless --out runs/train
    pesterbox export runs/train
    EXPORT=runs/train/export pesterbox run --agent examples/nearest_screenshot.py:factory --suite test --screen headless

Its score on `test` shows how much of that suite can be won by memorising `train`. It needs NumPy.
"""

import io
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np
from PIL import Image

from pesterbox.actions import ScreenName
from pesterbox.agents import Json, Policy
from pesterbox.observations import Observation, Screenshot

THUMBNAIL = (64, 40)
TOLERANCE = 1.0
"""Thumbnails that differ by less than this, as a root mean square of levels from 0 to 255, are equally near."""
LOADING = Lock()


@dataclass(frozen=True)
class Step:
    words: frozenset[str]
    """These are the words of its episode's instruction."""
    sizes: dict[str, tuple[int, int]]
    actions: list[Json]


def thumbnail(files: Iterable[Path | io.BytesIO]) -> np.ndarray:
    small = (Image.open(file).convert("RGB").resize(THUMBNAIL, Image.Resampling.BOX) for file in files)
    return np.concatenate([np.asarray(each, np.float32).ravel() for each in small])


@cache
def memory(screens: tuple[str, ...]) -> tuple[list[Step], np.ndarray]:
    """Returns every step that was taken on these screens, in order, and their thumbnails."""
    folder, steps, pictures = Path(os.environ["EXPORT"]), [], []
    for line in (folder / "trajectories.jsonl").read_text("utf-8").splitlines():
        episode = json.loads(line)
        for step in episode["steps"]:
            if tuple(shots := step["observation"]["screens"]) == screens:
                sizes = {name: (shot["width"], shot["height"]) for name, shot in shots.items()}
                steps.append(Step(frozenset(episode["instruction"].split()), sizes, step["actions"]))
                pictures.append(thumbnail(folder / shot["image"] for shot in shots.values()))
    return steps, np.array(pictures)


def scaled(action: Json, step: Step, shots: Mapping[ScreenName, Screenshot]) -> Json:
    """Returns the action with its points moved to the same place on a screen of today's size."""
    name = action.get("screen") or next(iter(shots))
    across, down = shots[name].width / step.sizes[name][0], shots[name].height / step.sizes[name][1]
    if action.get("x") is not None:
        return action | {"x": int(action["x"] * across), "y": int(action["y"] * down)}
    if action["type"] == "drag":
        return action | {"path": [(int(x * across), int(y * down)) for x, y in action["path"]]}
    return action


def factory(instruction: str) -> Policy:
    words, used = frozenset(instruction.split()), list[int]()

    def act(observation: Observation) -> list[Json]:
        shots = observation.screens
        with LOADING:
            steps, pictures = memory(tuple(shots))
        if len(used) == len(steps):
            return [{"type": "finish"}]
        seen = thumbnail(io.BytesIO(shot.data) for shot in shots.values())
        squares = np.einsum("ij,ij->i", pictures, pictures, dtype=float) - 2 * pictures @ seen + seen @ seen
        distances = np.sqrt(np.maximum(squares, 0) / seen.size)
        distances[used] = np.inf  # or it would repeat for ever a step that changes nothing

        def preference(index: int) -> tuple[bool, float]:
            """Of equally near steps, it takes the one after its last, and else one with a like instruction."""
            theirs = steps[index].words
            return [index - 1] == used[-1:], len(words & theirs) / len(words | theirs)

        used.append(max(np.flatnonzero(distances <= distances.min() + TOLERANCE).tolist(), key=preference))
        return [scaled(action, steps[used[-1]], shots) for action in steps[used[-1]].actions]

    return act
