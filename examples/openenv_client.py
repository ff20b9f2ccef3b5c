"""Two sessions at once on an OpenEnv server. Each clicks the middle of its screen, and gives up.

python -m pesterbox.integrations.openenv &
python examples/openenv_client.py [URL]
"""

import asyncio
import sys

from pesterbox.actions import Click, Finish
from pesterbox.integrations.openenv.client import PesterboxEnv
from pesterbox.integrations.openenv.models import PesterboxAction


async def play(url: str, task: str) -> None:
    async with PesterboxEnv(base_url=url) as env:
        result = await env.reset(task=task, seed=10_000, screen="headless")
        [screen] = result.observation.screens.values()  # show screen.to_pillow() to your model
        await env.step(PesterboxAction(actions=[Click(x=screen.width // 2, y=screen.height // 2)]))
        result = await env.step(PesterboxAction(actions=[Finish(status="infeasible", message="I gave up.")]))
        state = await env.state()
        print(f"{task}: done={result.done} reward={result.reward} steps={state.grade.steps}")


async def main(url: str = "http://127.0.0.1:8001") -> None:
    await asyncio.gather(play(url, "popups-11"), play(url, "mobile-01"))


asyncio.run(main(*sys.argv[1:]))
