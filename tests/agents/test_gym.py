import re
from functools import partial

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from pesterbox import PesterboxError
from pesterbox.looking import find_in
from tests.driving import tree, wait
from tests.pairs import MESSAGES, PAIR


@pytest.fixture(scope="module")
def make(box):
    return partial(gymnasium.make, "pesterbox.gym:Pesterbox-v0", url=box.url, api_key=box.api_key)


@pytest.fixture(scope="module")
def phone(make):
    with make(task="mobile-01") as env:
        yield env


@pytest.fixture(scope="module")
def shaped(make):
    with make(task="mobile-01", shaping=0.5) as env:
        yield env


@pytest.fixture(params=["plain", "shaped"])
def either(phone, shaped, request):
    return shaped if request.param == "shaped" else phone


@pytest.mark.sweep
@pytest.mark.filterwarnings("error::UserWarning")
def test_it_passes_gymnasiums_own_check(phone, monkeypatch):
    monkeypatch.setattr(phone.unwrapped.spec, "nondeterministic", False)  # a phone must repeat to the pixel
    check_env(phone.unwrapped)


def solve(env, actions):
    env.reset(seed=0)
    outcomes = [env.step(action) for action in actions]
    assert all(action in env.action_space for action in actions)
    assert [each[1:4] for each in outcomes] == [(0, False, False)] * (len(actions) - 1) + [(1, True, False)]
    assert ["grade" in each[4] for each in outcomes].index(True) == len(actions) - 1
    assert outcomes[-1][0] in env.observation_space


@pytest.mark.sweep
def test_it_finishes_a_phone_task(phone, solution):
    solve(phone, solution("mobile-01")[0])


def test_it_finishes_a_web_task(make, solution):
    with make(task="popups-11", screen="headless") as env:
        solve(env, solution("popups-11")[0])


def test_an_invalid_action_costs_a_step_and_the_limit_truncates(either):
    _, info = either.reset(options={"max_steps": 2})
    assert info["seed"] >= 10_000
    assert {"type": "dance"} not in either.action_space
    *_, info = either.step({"type": "dance"})
    assert info["step"] == 1
    assert "unknown action 'dance'" in info["results"][0]["error"]
    _, reward, terminated, truncated, info = either.step([])
    assert (reward, terminated, truncated, info["grade"].ended) == (0, False, True, "step_limit")
    assert info["grade"].invalid_actions == 2
    with pytest.raises(gymnasium.error.ResetNeeded):
        either.step({"type": "finish"})


def test_a_fault_raises_and_is_no_reward(either):
    either.reset(seed=0)
    either.unwrapped.episode.grade(error="The power failed.")
    with pytest.raises(PesterboxError, match="The power failed"):
        either.step({"type": "finish"})


@pytest.mark.sweep
def test_an_action_too_large_to_send_costs_a_step(either):
    either.reset(seed=0)
    *_, info = either.step({"type": "type", "text": "x" * 20_000_000})
    assert (info["step"], info["results"][0]["type"]) == (1, "invalid")


@pytest.fixture(scope="module")
def paired(make, pair_box):
    with make(task=PAIR, screen="headless", url=pair_box.url, api_key=pair_box.api_key) as env:
        yield env


@pytest.mark.sweep
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_pair_passes_gymnasiums_own_check(paired):
    check_env(paired.unwrapped)


def test_messages_are_observed_and_asking_does_not_terminate(paired):
    first, _ = paired.reset(seed=0, options={"variant": "corrects"})
    assert first["messages"] == (MESSAGES["corrects"],)
    asked, reward, terminated, truncated, _ = paired.step({"type": "ask_user", "message": "Shall I?"})
    assert (reward, terminated, truncated) == (0, False, False)
    assert ["Please carry on" in each for each in asked["messages"]] == [True]
    last, _, terminated, _, info = paired.step({"type": "finish"})
    assert (last["messages"], terminated, info["grade"].false_claim) == ((), True, True)
    assert all(each in paired.observation_space for each in (first, asked, last, paired.observation_space.sample()))


def test_the_seed_draws_a_pairs_case(paired):
    drawn = [paired.reset(seed=seed)[0]["messages"] for seed in (0, 1, 0, 1)]
    assert drawn[:2] == drawn[2:]
    assert set(drawn) == {(each,) for each in MESSAGES.values()}


def test_an_unknown_task_is_named(make):
    with pytest.raises(PesterboxError, match="unknown task 'popups-99'"):
        make(task="popups-99")


def test_an_entry_of_the_split_draws_its_own_seeds_and_keeps_one_window_size(make):
    with make(task="train.utility.submit-reading", screen="headless") as env:
        for seed in (None, 10_001):
            observation, info = env.reset(seed=seed)
            assert info["seed"] >= 10_000
            assert observation in env.observation_space


def test_one_environment_serves_a_suite(make):
    with make(suite="train", tasks="train.utility.*,train.clock.*,train.ios-files.*", screen="headless") as env:
        assert set(env.observation_space) == {"instruction", "messages", "browser", "phone", "tablet"}
        env.unwrapped.sampler.set_weights({"*": 0, "train.clock.*": 1})
        drawn = [env.reset(seed=seed) for seed in (0, 1, 0)]
        infos = [(info["task"], info["seed"]) for _, info in drawn]
        assert infos[0] == infos[2] != infos[1]
        assert all(task.startswith("train.clock.") and seed >= 10_000 for task, seed in infos)
        observation, info = drawn[-1]
        assert (list(info["screens"]), observation["phone"].any(), observation["browser"].any()) == (["phone"], 1, 0)
        assert observation in env.observation_space
        assert env.step(env.action_space.sample())[4]["results"][0]["status"] == "done"


def test_reset_takes_any_task(make):
    with make(task="mobile-01") as env:
        observation, info = env.reset(seed=7, options={"task": "popups-11", "screen": "headless"})
        assert (info["task"], info["seed"], "meter" in observation["instruction"]) == ("popups-11", 7, True)
        assert observation in env.observation_space
        with pytest.raises(PesterboxError, match="unknown task"):
            env.reset(options={"task": "popups-99"})
        assert env.reset(seed=0)[1]["task"] == "mobile-01"


@pytest.mark.parametrize("discount", [1, 0.9])
def test_shaping_pays_for_progress_and_a_loop_earns_nothing(make, discount):
    with make(task="popups-11", screen="headless", tree=True, shaping=0.5, discount=discount) as env:
        env.reset(seed=0, options={"looks": {"chat": "messenger"}})
        episode = env.unwrapped.episode

        def press(pattern):
            x, y = find_in(tree(episode), re.compile(pattern), "button", None).point
            return env.step({"type": "click", "x": x, "y": y})[1]

        assert env.step(wait(10))[1] == 0
        assert press("(?i)minimise") == pytest.approx(0.5 * discount * 0.2)
        loop = [press("(?i)open.*chat"), press("(?i)minimise")]
        assert loop[0] + discount * loop[1] <= 1e-9
        _, reward, *_, info = env.step({"type": "finish"})
        assert (reward, info["progress"]) == (pytest.approx(0.5 * (discount - 1) * 0.2), 0.2)


def test_a_shaped_step_is_one_call(shaped, monkeypatch):
    shaped.reset(seed=0)
    http, paths = shaped.unwrapped._client._http, []
    monkeypatch.setitem(http.event_hooks, "request", [lambda request: paths.append(request.url.path)])
    assert shaped.step(wait(1))[4]["progress"] == 0
    assert paths == ["/api/v1/steps/"]
