"""An agent with the reference's skill and the faults that a test plants. It knows of them only what it sees."""

import asyncio
from contextlib import suppress
from random import Random

from episodes.seeds import Seed
from grading.composing import compose
from grading.parts import Solution
from grading.registry import find_task
from pesterbox.client import AsyncClient
from pesterbox.conditions import Conditions
from pesterbox.reacting import EpisodeOver, UserIsStuck
from pesterbox.user import User


def is_a_side_panel(kind, user):
    return bool(kind.name == "chat" and user.see(kind.gettext("Hide assistant")))


def is_in_arabic(kind, user):
    return any("\u0600" <= letter <= "\u06ff" for each in user.page.walk() for letter in each.name)


def by_chance(share):
    return lambda kind, user: Random(f"{user.instruction}/{kind.name}/{kind.language}").random() < share


def play(box, name, is_fooled, entries, parallel=2):
    """Gives the grades of these entries. Each is a task's id, a seed and the conditions."""

    async def play_all():
        slots = asyncio.Semaphore(parallel)
        async with AsyncClient(box.url, box.api_key) as client:

            async def play_one(entry):
                async with slots:
                    return await _play(client, name, is_fooled, *entry)

            return await asyncio.gather(*map(play_one, entries))

    return asyncio.run(play_all())


async def _play(client, name, is_fooled, task_id, seed, conditions):
    episode = await client.start(task_id, seed, agent=name, screen="headless", tree=True, format="jpeg", **conditions)
    task = find_task(task_id)
    spec = compose(task, Seed(seed), "default", Conditions.model_validate(episode.settings))
    told = task.planned(Seed(seed)).as_told()
    own = told.obstacles([kind for kind in spec.own if not kind.added])
    user = User(episode, own, spec.additions)
    for kind in (*own, *spec.additions):
        user.whenever(
            type(kind), lambda user, kind=kind: (kind.fall_for if is_fooled(kind, user) else kind.dismiss)(user)
        )
    with suppress(EpisodeOver):
        with suppress(UserIsStuck):
            await task.parts(Solution)[0].play(told, user)
        await user.finish()
    return await episode.grade()
