"""Plays the scripts on standard input with stock browser-use, and prints each grade and its model's prompts.

A play has `start`, the settings of its episode, and `turns`. A turn has browser-use's actions by their names, and the
model fails when it has no more. An `index` is a pattern for an element, and a `text` between slashes is one for words
in the prompt.
"""

import asyncio
import json
import re
import sys

from browser_use import Agent, Tools
from browser_use.config import CONFIG
from browser_use.llm.exceptions import ModelProviderError
from browser_use.llm.views import ChatInvokeCompletion

from pesterbox import AsyncClient, PesterboxError
from pesterbox.integrations.browser_use import play

USAGE = dict.fromkeys(["prompt_cached_tokens", "prompt_cache_creation_tokens", "prompt_image_tokens"])
USAGE |= {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}


class Model:
    model = name = model_name = provider = "scripted"

    def __init__(self, turns):
        self.turns, self.prompts = iter(turns), []

    async def ainvoke(self, messages, output_format, **_):
        self.prompts.append("\n".join(message.text for message in messages[1:]))
        if not (turn := next(self.turns, None)):
            raise ModelProviderError("The model is down.", status_code=400)
        actions = [{name: {key: self.filled(key, turn[name][key]) for key in turn[name]}} for name in turn]
        return ChatInvokeCompletion(completion=output_format(memory="", action=actions), usage=USAGE)

    def filled(self, key, value):
        if key == "index" and isinstance(value, str):
            return int(re.findall(rf"\[(\d+)\]<{value}", self.prompts[-1])[0])
        if key == "text" and value.startswith("/"):
            return re.findall(value.strip("/"), self.prompts[-1])[-1]
        return value


async def play_one(box, tools, start, turns):
    model, episode, raised = Model(turns), await box.start(**{"screen": "cdp", **start}), None
    if start.get("site"):
        await episode.write_file("Documents/bill.txt", "from the workspace")
    try:
        await play(episode, lambda **given: Agent(llm=model, tools=tools, use_judge=False, **given))
    except PesterboxError as error:
        raised = str(error)
    grade, time = await episode.grade(), (await episode.observe()).time
    return {"grade": grade.model_dump(mode="json"), "time": time, "prompts": model.prompts, "raised": raised}


async def main(plays):
    assert not (CONFIG.ANONYMIZED_TELEMETRY or CONFIG.BROWSER_USE_CLOUD_SYNC or CONFIG.BROWSER_USE_VERSION_CHECK)
    tools, slots = Tools(), asyncio.Semaphore(3)

    async def in_turn(play):
        async with slots:
            return await play_one(box, tools, **play)

    async with AsyncClient(sys.argv[1]) as box:
        print(json.dumps(dict(zip(plays, await asyncio.gather(*map(in_turn, plays.values())), strict=True))))


asyncio.run(main(json.load(sys.stdin)))
