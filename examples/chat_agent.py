"""A vision model of your own plays a task on the phone, in the syntax that its name calls for.

It needs a context of about 16,000 tokens, for three screenshots, the history and a reply. Ollama gives 4,096 on most
machines, and drops the oldest turns in silence, so start it as below.

OLLAMA_CONTEXT_LENGTH=16384 ollama serve
python examples/chat_agent.py qwen3-vl:8b http://localhost:11434/v1 [TASK]

Settings follow the model's name, as in my-model,syntax=ui-tars,coordinates=pixels.
"""

import asyncio
import sys

from pesterbox import AsyncClient
from pesterbox.agents import models, playing


async def main(model: str, base_url: str, task: str = "mobile-01") -> None:
    factory = models.model_agent(f"chat:{model},base_url={base_url}")
    print(factory.summary)
    async with AsyncClient.local() as box:
        episode = await box.start(task, agent=model)
        print(episode.instruction)
        await playing.play(episode, factory)
        grade = await episode.grade()
        print(f"Last words: {grade.message}\nInvalid turns: {grade.invalid_actions}\nScore: {grade.score}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
