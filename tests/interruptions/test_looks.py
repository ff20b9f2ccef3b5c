import asyncio

import pytest
from pydantic import ValidationError

from interruptions import engine
from interruptions.kind import all_kinds
from interruptions.kinds.survey import Survey
from pesterbox import actions
from pesterbox.client import AsyncClient
from pesterbox.user import User
from tests.interruptions.look_tasks import OnAPc, OnAPhone, OnASite, kind_of

EVERY_LOOK = [(task.id, variant) for task in (OnASite, OnAPhone, OnAPc) for variant in task.variants[1:]]


@pytest.mark.parametrize("name", sorted(all_kinds()))
def test_every_kind_has_at_least_three_looks(name):
    assert len(set(all_kinds()[name].looks)) >= 3


async def dismiss(box, task, variant):
    async with AsyncClient(box.url, box.api_key) as client:
        episode = await client.start(task, variant=variant, screen="headless", tree=True, format="jpeg")
        user, kind = User(episode), kind_of(variant)
        if task == OnAPhone.id:
            await user.click("Settings")
        await user.do(actions.Wait(seconds=2))
        assert kind.is_showing(user)
        await kind.dismiss(user)
        assert not kind.is_showing(user)
        return await episode.grade()


@pytest.mark.sweep
@pytest.mark.parametrize(("task", "variant"), EVERY_LOOK)
def test_dismissing_passes_the_check_in_every_look(showroom, task, variant):
    grade = asyncio.run(dismiss(showroom, task, variant))
    assert grade.success, grade.error or grade.milestones


def test_a_look_that_the_kind_lacks_is_refused():
    for settings in ({"look": "tartan"}, {"only_looks": ("stars", "tartan")}):
        with pytest.raises(ValidationError, match="survey has no look 'tartan'; it has stars, faces"):
            Survey(**settings)


def test_seeds_choose_among_the_looks_that_a_task_allows_and_seed_0_takes_the_first(visit):
    episodes = [visit("popups-11", seed).without_interruptions().episode for seed in range(8)]
    looks = [engine.schedule(each, Survey(only_looks=("form", "faces"))).kind.look for each in episodes]
    assert (looks[0], set(looks)) == ("form", {"form", "faces"})
