"""Draws the gallery's pictures from real episodes: python docs/task_pictures.py [TASKS]

TASKS is as `--tasks` takes it. By default, it draws those that have no picture yet.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import django
from PIL import Image, ImageDraw, ImageOps

HOME = tempfile.TemporaryDirectory()  # so that these episodes are not among the user's own
os.environ["PESTERBOX_HOME"] = HOME.name
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pesterbox_server.settings")
django.setup()

from grading.registry import all_tasks, select_tasks  # noqa: E402  (models need Django set up)
from grading.task import AnyGoal  # noqa: E402
from pesterbox import AsyncClient, actions  # noqa: E402
from pesterbox.client import AsyncEpisode  # noqa: E402
from pesterbox.observations import Observation  # noqa: E402
from pesterbox.reacting import EpisodeOver  # noqa: E402
from pesterbox_server.runner.players import REFERENCE, find_player  # noqa: E402

FOLDER = Path(__file__).parent.parent / "pesterbox_server/review/static/review/tasks"
WIDTH, HEIGHT, MARGIN = 720, 450, 22
OPENING_STEPS = 9


async def first_screens(box: AsyncClient, task: type[AnyGoal]) -> list[Image.Image]:
    episode = await box.start(task.id, tree=True)
    if "browser" in task.displays:
        if not any(event.name == "interruption.shown" for event in await episode.events()):
            await episode.step(actions.Wait(seconds=10))  # for one that is timed
        shots = list((await episode.observe()).screens.values())
    else:  # every task finds its device on the home screen, so it takes a few steps to tell them apart
        seen = [shot for each in await follow_reference(episode, task) for shot in each.screens.values()]
        is_upright = seen[0].height > seen[0].width
        shots = [seen[len(seen) // 3], seen[2 * len(seen) // 3], seen[-1]] if is_upright else [seen[len(seen) // 2]]
    await episode.grade()
    return [shot.to_pillow().convert("RGB") for shot in shots]


async def follow_reference(episode: AsyncEpisode, task: type[AnyGoal]) -> list[Observation]:
    seen, step = [await episode.observe()], episode.step

    async def step_and_keep(*arguments: Any, **options: Any) -> Observation:
        if len(seen) > OPENING_STEPS:
            raise EpisodeOver
        seen.append(await step(*arguments, **options))
        return seen[-1]

    episode.step = step_and_keep  # type: ignore[method-assign]
    await find_player(REFERENCE)(episode, task, 0, "default")
    return seen


def compose(screens: list[Image.Image]) -> Image.Image:
    """One screen fills the picture. Several stand side by side, on nothing."""
    if len(screens) == 1:
        return ImageOps.fit(screens[0], (WIDTH, HEIGHT), Image.Resampling.LANCZOS, centering=(0.5, 0))
    ratios = [each.width / each.height for each in screens]
    height = int(min(HEIGHT - 2 * MARGIN, (WIDTH - MARGIN * (len(screens) + 1)) / sum(ratios)))
    sheet = Image.new("RGBA", (WIDTH, HEIGHT))
    left = (WIDTH - round(height * sum(ratios)) - MARGIN * (len(screens) - 1)) // 2
    for screen, ratio in zip(screens, ratios, strict=True):
        outline = Image.new("L", screen.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, *screen.size), screen.height // 30, fill=255)
        screen.putalpha(outline)
        small = screen.resize((round(height * ratio), height), Image.Resampling.LANCZOS)
        sheet.paste(small, (left, (HEIGHT - height) // 2))
        left += small.width + MARGIN
    return sheet


async def main() -> None:
    missing = [task for task in all_tasks().values() if not (FOLDER / f"{task.id}.webp").exists()]
    async with AsyncClient.local() as box:
        for task in select_tasks(sys.argv[1]) if sys.argv[1:] else missing:
            file = FOLDER / f"{task.id}.webp"
            compose(await first_screens(box, task)).save(file, quality=72, method=6)
            print(f"{file.name}: {file.stat().st_size // 1000} kB", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
