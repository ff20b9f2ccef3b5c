"""Records what a scripted player does, for a harness's scripted model to replay blind."""

import asyncio
from functools import cache

from grading.registry import find_task
from pesterbox import AsyncClient
from pesterbox_server.runner.players import find_player


@cache
def recorded(box, task, variant="default", player="reference"):
    """Returns the player's actions on seed 0, the screens' sizes and the grade."""

    async def record():
        taken = []
        async with AsyncClient(box.url, box.api_key) as client:
            episode = await client.start(task, variant=variant, screen="headless", tree=True, format="jpeg")
            sizes = {name: (shot.width, shot.height) for name, shot in episode.observation.screens.items()}
            step = episode.step

            def recording(action, notes):
                taken.append(action.model_dump(mode="json", exclude_defaults=True) | {"type": action.type})
                return step(action, notes=notes)

            episode.step = recording
            await find_player(player)(episode, find_task(task), 0, variant)
            return taken, sizes, await episode.grade()

    return asyncio.run(record())
