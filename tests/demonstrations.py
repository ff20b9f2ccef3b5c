"""Plays a scripted agent, and keeps what it sent and the progress after each step."""

import asyncio
from typing import NamedTuple

from pesterbox import AsyncClient
from pesterbox.looking import CUT
from pesterbox_server.runner.batch import play_job


class Demonstration(NamedTuple):
    grade: object
    steps: list
    """Each is an action and its notes."""
    progress: list

    @property
    def reasons(self):
        return [notes.reasoning for _, notes in self.steps]


def demonstrate(box, job):
    steps, progress = [], []

    class Recorder(AsyncClient):
        async def start(self, *arguments, **settings):
            episode = await super().start(*arguments, **settings)
            step = episode.step
            progress.append((await episode.progress()).progress)

            async def recording(action, *, notes):
                observation = await step(action, notes=notes)
                steps.append((action, notes))
                progress.append((await episode.progress()).progress)
                return observation

            episode.step = recording
            return episode

    async def played():
        async with Recorder(box.url, box.api_key) as client:
            return await play_job(client, job)

    return Demonstration(asyncio.run(played()), steps, progress)


def is_inside(click, target):
    left, top, width, height = target.box
    return left <= click.x <= left + width and top <= click.y <= top + height


def check_worth_imitating(played):
    """Progress rises in stages from 0 to 1, and each step has a reason and each click a whole target."""
    assert played.progress == sorted(played.progress)
    assert (played.progress[0], played.progress[-1], played.grade.progress) == (0, 1, 1)
    assert len(set(played.progress)) > 2
    for action, notes in played.steps:
        assert notes.reasoning.endswith(".")
        if action.type == "click":
            assert notes.target.name.strip(CUT)
            assert is_inside(action, notes.target)
        if action.type == "wait":
            assert not notes.reasoning.startswith("Wait"), "Nothing on the screen calls for this wait."
