"""Collects screenshots of pop-ups for `click_model.py`, each with the control that the reference clicked."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

FIXED_LOOKS = {"cookie-wall": "modal", "newsletter": "split", "survey": "stars", "app-banner": "smart"}
CONDITIONS: dict[str, Any] = {"language": "en", "window": "1024x768", "max_steps": 5}
SITES = ("bank", "clinic", "fly", "mail", "news", "parcel", "planner", "shop", "travel", "utility", "venue", "weather")
TRAINING = ["--suite=train", f"--tasks={','.join(f'train.{site}.*' for site in SITES)}", "--seeds=10000-10005"]
UNSEEN = ["--suite=test", "--tasks=test.looks.*", "--seeds=0-2"]


class Example(NamedTuple):
    image: Path
    box: list[int]
    kind: str
    look: str
    resolves: bool
    """This one click put the pop-up away."""
    task: str
    seed: int
    earlier: list[Any]
    conditions: dict[str, Any] = CONDITIONS


def collect(folder: Path) -> tuple[list[Example], list[Example], list[Example]]:
    """Returns equally many with fixed and with generated looks, from the same episodes, and those to test on."""
    looks = [f"--look={kind}={look}" for kind, look in FIXED_LOOKS.items()]
    fixed, generated = play(folder / "fixed", *TRAINING, *looks), play(folder / "generated", *TRAINING)
    count = min(len(fixed), len(generated))
    unseen = [each for each in play(folder / "unseen", *UNSEEN) if each.resolves]
    return Random(0).sample(fixed, count), Random(0).sample(generated, count), unseen


def play(run: Path, *options: str) -> list[Example]:
    """Plays the first steps of each episode. A run that is there already is not played again."""
    pesterbox = [sys.executable, "-m", "pesterbox_server"]
    conditions = [f"--{name.replace('_', '-')}={value}" for name, value in CONDITIONS.items()]
    playing = ["run", "--agent=reference", "--screen=headless", f"--out={run}", *conditions, *options]
    for arguments in (playing, ["export", str(run)]):
        subprocess.run([*pesterbox, *arguments], check=True, stdout=subprocess.DEVNULL)
    trajectories = map(json.loads, (run / "export/trajectories.jsonl").read_text("utf-8").splitlines())
    return [example for each in trajectories for example in examples_in(each, run / "export")]


def examples_in(trajectory: dict[str, Any], export: Path) -> Iterator[Example]:
    grade, steps = trajectory["grade"], trajectory["steps"]
    looks = {each["name"]: each["look"] for each in grade["encounters"]}
    resolved = [each for each in trajectory["events"] if each["name"] == "interruption.resolved"]
    for number, step in enumerate(steps):
        if (kind := step.get("interruption")) in FIXED_LOOKS and step["actions"][0]["type"] == "click":
            yield Example(
                image=export / step["observation"]["screens"]["browser"]["image"],
                box=step["target"]["box"],
                kind=kind,
                look=f"{kind}={looks[kind]}",
                resolves=any((each["step"], each["payload"]["kind"]) == (number, kind) for each in resolved),
                task=grade["task"],
                seed=grade["seed"],
                earlier=[each["actions"] for each in steps[:number]],
            )
