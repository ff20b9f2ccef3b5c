import asyncio
import os
from functools import cache

import pytest

from grading.registry import find_task
from pesterbox import AsyncClient
from pesterbox_server.runner.players import find_player
from tests.scripted_model import ScriptedModel


@pytest.fixture
def model(monkeypatch, tmp_path):
    """A scripted model. Every SDK points at it, with made-up keys, so that no request can reach a vendor."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "CHAT_")):
            monkeypatch.delenv(name)
    with ScriptedModel() as server:
        server.variables = {
            "ANTHROPIC_BASE_URL": server.url,
            "ANTHROPIC_API_KEY": "anthropic-key",
            "ANTHROPIC_CONFIG_DIR": str(tmp_path),
            "OPENAI_BASE_URL": f"{server.url}/v1",
            "OPENAI_API_KEY": "openai-key",
            "no_proxy": "127.0.0.1",
        }
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def solution(box):
    """The actions that a task's reference takes on seed 0, and its screens' sizes. A script replays them blind."""

    async def record(task):
        taken = []
        async with AsyncClient(box.url, box.api_key) as client:
            episode = await client.start(task, screen="headless", tree=True, format="jpeg")
            step = episode.step

            def recording(action, notes):
                taken.append(action.model_dump(mode="json", exclude_defaults=True) | {"type": action.type})
                return step(action, notes=notes)

            episode.step = recording
            await find_player("reference")(episode, find_task(task), 0, "default")
            return taken, {name: (shot.width, shot.height) for name, shot in episode.observation.screens.items()}

    return cache(lambda task: asyncio.run(record(task)))
