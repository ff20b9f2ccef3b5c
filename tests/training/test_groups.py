import asyncio
from collections import Counter
from uuid import uuid4

import pytest

from grading.registry import all_tasks
from pesterbox import ApiError, AsyncClient, Decision, PesterboxError, Sampler, calls
from pesterbox_server.runner.batch import Job
from tests.demonstrations import demonstrate
from tests.driving import at, local_client, wait

PAIRS = all_tasks("judgement")
ONE_OF_EACH_KIND = {
    type(pair.interruption): pair for pair in sorted(PAIRS.values(), key=lambda pair: -pair.max_steps)
}.values()


def test_a_group_starts_alike_and_each_goes_its_own_way(box):
    group = box.start_group("popups-11", 10_003, size=3, screen="headless", tree=True, interruptions="+survey")
    first, second, third = group
    assert (len({each.id for each in group}), group.errors) == (3, [])
    assert first.observation == second.observation == third.observation
    box.step_many(dict.fromkeys(group, wait(0.5)))
    answers = {first: [wait(1)], second: Decision([{"type": "finish"}], "Enough."), third: at(third, "Meter reading")}
    outcomes = box.step_many(answers, progress=True)
    assert [each.observation.done for each in outcomes.values()] == [False, True, False]
    assert [outcomes[each].observation for each in group] == [each.observation for each in group]
    assert [outcomes[each].progress for each in group] == [each.progress() for each in group]
    assert {(grade.seed, grade.interruptions) for grade in (each.grade() for each in group)} == {(10_003, "+survey")}


@pytest.mark.parametrize("task", ["popups-11", "mobile-01", pytest.param("popups-02", marks=pytest.mark.sweep)])
def test_progress_that_comes_with_a_step_is_that_of_after_the_step(box, task):
    played = demonstrate(box, Job(all_tasks()[task], 0, "default", "reference", "headless"))
    episode = box.start(task, 0, screen="headless")
    outcomes = [box.step_many({episode: action}, progress=True)[episode] for action, _ in played.steps]
    assert [each.progress.progress for each in outcomes] == played.progress[1:]
    assert len(set(played.progress)) > 2


def test_one_failed_step_leaves_the_rest_alone(box):
    good, invalid, ended = group = box.start_group("mobile-02", size=3)
    ended.grade(error="It crashed.")
    steps = [good.as_step(wait(1)), invalid.as_step({"type": "dance"}), ended.as_step(wait(1)), good.as_step(wait(1))]
    steps += [{"episode": str(uuid4()), "actions": [wait(1)]}, "nonsense"]
    outcomes = box.send(calls.step_many(steps, progress=False))
    codes = [each.error and each.error.code for each in outcomes]
    assert codes == [None, "invalid", "episode_ended", "invalid", "not_found", "invalid"]
    assert (outcomes[1].error.field, outcomes[3].error.field) == ("actions[0].type", "episode")
    assert [each.grade().steps for each in group] == [1, 0, 0]


@pytest.mark.sweep
def test_a_full_server_starts_those_that_fit(server_environment):
    with local_client(server_environment, PESTERBOX_MAX_HEADLESS="2") as box:
        group = box.start_group("mobile-02", size=3)
        assert (len(group), [each.code for each in group.errors]) == (2, ["server_full"])


def test_a_group_of_which_none_can_start_is_refused(box):
    with pytest.raises(ApiError, match="unknown task"):
        box.start_group("popups-99", size=2)
    with pytest.raises(ApiError, match="size"):
        box.start_group("popups-11", size=0)


def test_the_asynchronous_client_has_the_same_calls(box):
    async def roll_out():
        async with AsyncClient(box.url, box.api_key) as client:
            group = await client.start_group("mobile-02", size=2, max_steps=1)
            outcomes = await client.step_many(dict.fromkeys(group, wait(1)))
            assert await client.step_many({}) == {}
            return [(outcomes[each].observation.done, (await each.progress()).progress) for each in group]

    assert asyncio.run(roll_out()) == [(True, 0), (True, 0)]


def check_forks(box, pair, case, agent, timing):
    """Forks half-way through what the agent did, and gives the rest to the original and to both copies."""
    played = demonstrate(box, Job(pair, 1, case, agent, "headless", timing=timing))
    actions, half = [action for action, _ in played.steps], len(played.steps) // 2
    original = box.start(pair.id, 1, variant=case, screen="headless", timing=timing, format="jpeg", agent=agent)
    for action in actions[:half]:
        original.step(action)
    group = [original, original.fork(), original.fork()]
    for action in actions[half:]:
        assert [each.error for each in box.step_many(dict.fromkeys(group, action)).values()] == [None] * 3
    for episode in group:
        assert episode.grade().model_dump(exclude={"episode"}) == played.grade.model_dump(exclude={"episode"})


def test_forks_that_take_the_same_actions_get_the_same_grade(box):
    check_forks(box, PAIRS["paywall.weather.read-rain"], "free-visit", "reference", "late")


@pytest.mark.sweep
@pytest.mark.parametrize(("place", "pair"), [*enumerate(ONE_OF_EACH_KIND)], ids=lambda each: getattr(each, "id", ""))
def test_so_do_those_of_each_judgement_kind(box, place, pair):
    agent = "baseline:accept" if place % 3 == 2 else "reference"
    check_forks(box, pair, pair.variants[place % 2], agent, "late")


def sampler_of(suite, seed=0):
    return Sampler([task.info() for task in all_tasks(suite).values()], seed)


def test_a_sampler_follows_its_weights_and_its_seed():
    sampler = sampler_of("train")
    sampler.set_weights({"*": 0, "train.shop.*": 1, "train.shop.buy-product": 50, "train.price-change.shop.*": 10})
    draws = [sampler.draw() for _ in range(500)]
    counts = Counter(each.task for each in draws)
    assert all("shop." in task for task in counts)
    assert counts.most_common(1)[0][0] == "train.shop.buy-product"
    assert min(each.seed for each in draws) >= 10_000
    assert {each.variant for each in draws} == {"default", "within-budget", "over-budget"}
    assert sampler_of("train", 1).draw() == sampler_of("train", 1).draw() != sampler_of("train", 2).draw()
    assert sampler_of("test").draw().seed < 10_000


@pytest.mark.parametrize("weights", [{"train.nothing": 1}, {"*": 2, "train.shop.*": -1}, {"*": float("nan")}])
def test_a_wrong_weight_is_refused_and_changes_none(weights):
    sampler = sampler_of("train")
    with pytest.raises(PesterboxError, match=r"matches|from 0 up"):
        sampler.set_weights(weights)
    assert set(sampler.weights.values()) == {1}


def test_a_sampler_with_no_weight_says_so():
    sampler = sampler_of("train")
    sampler.set_weights({"*": 0})
    with pytest.raises(PesterboxError, match="above 0"):
        sampler.draw()
