"""Plays the sessions that standard input describes, all at once, with OpenEnv's clients, and prints each reply."""

import asyncio
import json
import sys

from openenv.core.generic_client import GenericEnvClient
from pydantic_core import to_jsonable_python

from pesterbox import AsyncClient, calls
from pesterbox.integrations.openenv.client import PesterboxEnv
from pesterbox.integrations.openenv.models import PesterboxAction

URL, BOX_URL = sys.argv[1:]


async def make_call(env, name, given):
    if name == "state":
        return await env.state()
    if name == "fault":
        async with AsyncClient(BOX_URL) as box:
            return await box.send(calls.grade((await env.state())["episode_id"], error=given))
    if name == "reset":
        result = await env.reset(**given)
    else:
        result = await env.step(PesterboxAction(actions=[given]) if isinstance(env, PesterboxEnv) else given)
    observation = to_jsonable_python(result.observation)
    observation["screens"] = {name: [shot["width"], shot["height"]] for name, shot in observation["screens"].items()}
    return {**observation, "reward": result.reward, "done": result.done, "class": type(result.observation).__name__}


async def play(name, listed):
    replies = []
    async with (PesterboxEnv if name.startswith("typed") else GenericEnvClient)(base_url=URL) as env:
        for call in listed:
            try:
                replies.append(await make_call(env, *call))
            except RuntimeError as error:
                replies.append({"error": str(error)})
    return name, replies


async def main():
    played = await asyncio.gather(*(play(*each) for each in json.load(sys.stdin).items()))
    print(json.dumps(to_jsonable_python(dict(played))))


asyncio.run(main())
