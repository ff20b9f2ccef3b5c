"""This module holds a Gymnasium environment: `gymnasium.make("pesterbox.gym:Pesterbox-v0", task="popups-11")`."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, Unpack

from pydantic import ValidationError

from pesterbox.actions import ActionLike, BaseAction
from pesterbox.agents.playing import forfeit_step, take_blocking_step
from pesterbox.client import Client, Episode, Settings
from pesterbox.conditions import DEFAULT_BROWSER, DEFAULT_WINDOW
from pesterbox.errors import ApiError, PesterboxError
from pesterbox.extras import extra
from pesterbox.grades import Progress
from pesterbox.messages import StepRequest, TaskInfo
from pesterbox.observations import Observation, Screenshot
from pesterbox.sampler import Sampler
from pesterbox.seeds import MAX_SEED

with extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray


Actions = ActionLike | Sequence[ActionLike]
Fields = dict[str, Any]
Sizes = dict[str, tuple[int, int]]


class AnyText(spaces.Space[str]):
    """Gymnasium's own `Text` needs a list of its characters, and an instruction may hold any."""

    def contains(self, x: object) -> bool:
        return isinstance(x, str)

    def sample(self, mask: None = None, probability: None = None) -> str:
        return "".join(map(chr, self.np_random.integers(ord("a"), ord("z") + 1, size=8)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)


class ActionSpace(spaces.Space[Actions]):
    """An action is one of the API's, or a list of them. A sample is a click, a scroll or a key."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes

    def contains(self, x: object) -> bool:
        try:
            StepRequest.model_validate({"actions": [x] if isinstance(x, dict | BaseAction) else x})
        except ValidationError:
            return False
        return True

    def sample(self, mask: None = None, probability: None = None) -> Actions:
        draw = self.np_random
        screen = str(draw.choice(list(self.sizes)))
        x, y = draw.integers(self.sizes[screen]).tolist()
        options: list[Fields] = [
            {"type": "click", "x": x, "y": y},
            {"type": "scroll", "x": x, "y": y, "dy": int(draw.choice([-400, 400]))},
            {"type": "key", "keys": str(draw.choice(["Enter", "Tab", "Escape"]))},
        ]
        return {**options[draw.choice(3, p=[0.7, 0.2, 0.1])], "screen": screen}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ActionSpace) and other.sizes == self.sizes


class PesterboxEnv(gymnasium.Env[Fields, Actions]):
    """An environment plays one task, or those that its `sampler` draws from a suite.

    With no `url`, it starts a server of its own. The grade's reward comes at the end. With `shaping`, each step also
    earns that many times `discount * progress - earlier progress`, so that no loop earns anything.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}

    def __init__(
        self,
        task: str | None = None,
        *,
        suite: str | None = None,
        tasks: str = "*",
        shaping: float = 0,
        discount: float = 1,
        url: str | None = None,
        api_key: str | None = None,
        render_mode: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        if settings.get("screen") == "own":
            raise PesterboxError('The environment needs screenshots, and the screen "own" has none.')
        if bool(task) == bool(suite):
            raise PesterboxError('Give either a task, or a suite such as "train".')
        if not (0 <= shaping < math.inf and 0 <= discount <= 1):
            raise PesterboxError("`shaping` must be a number from 0 up, and `discount` from 0 to 1.")
        self.task, self.render_mode, self.shaping, self.discount = task, render_mode, shaping, discount
        self.episode: Episode | None = None
        self._settings: Settings = {"agent": "gymnasium", **settings}
        self._progress = 0.0
        self._sizes: Sizes = {}
        with ExitStack() as unless_it_works:
            self._client = unless_it_works.enter_context(Client(url, api_key) if url else Client.local())
            self.sampler = Sampler([self._client.task(task)] if task else self._client.tasks(suite, tasks=tasks))
            self._measure_screens()
            unless_it_works.pop_all()
        self.action_space = ActionSpace(self._sizes)

    def reset(self, *, seed: int | None = None, options: Fields | None = None) -> tuple[Fields, Fields]:
        """Where the task is named, here or in `make`, `seed` is its seed. In a suite, it seeds the sampler."""
        super().reset(seed=seed)
        options, known = dict(options or {}), ["task", *Settings.__annotations__]
        if unknown := options.keys() - known:
            raise PesterboxError(f"Unknown option {min(unknown)!r}. Choose from {', '.join(known)}.")
        name, sampler = options.pop("task", None) or self.task, self.sampler
        if name and [name] != list(sampler.tasks):
            sampler = Sampler([sampler.tasks.get(name) or self._client.task(name)])
        sampler.seed(int(self.np_random.integers(2**63)))
        task, drawn, _ = sampler.draw()
        drawn = seed % (MAX_SEED + 1) if name and seed is not None else drawn
        self._end_episode()
        self.episode, self._progress = self._start(sampler.tasks[task], drawn, options), 0.0
        assert isinstance(self.action_space, ActionSpace)
        self.action_space.sizes = self._make_room_for(self.episode)
        return self._observed(self.episode), {**_info(_latest(self.episode)), "task": task, "seed": drawn}

    def step(self, action: Actions) -> tuple[Fields, float, bool, bool, Fields]:
        episode = self.episode
        if not episode or _latest(episode).done:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset.")
        observation, progress = self._take_step(episode, action)
        info = _info(observation)
        if not observation.done:
            shaped = self._shape((progress or episode.progress()).progress, info) if self.shaping else 0.0
            return self._observed(episode), shaped, False, False, info
        grade = episode.grade()
        if grade.reward is None or grade.progress is None:
            raise PesterboxError(f"The episode ended in error, so it has no reward. {grade.error}")
        is_truncated = grade.ended in ("step_limit", "operator")
        info |= {"grade": grade, "is_success": grade.success}
        reward = grade.reward + self._shape(grade.progress, info)
        return self._observed(episode), reward, not is_truncated, is_truncated, info

    def render(self) -> Any:
        """Returns the screens side by side."""
        if not (self.render_mode and self.episode):
            return None
        screens = [_array(shot) for shot in _latest(self.episode).screens.values()]
        height = max(len(screen) for screen in screens)
        return np.hstack([np.pad(screen, ((0, height - len(screen)), (0, 0), (0, 0))) for screen in screens])

    def close(self) -> None:
        try:
            self._end_episode()
        finally:
            self._client.close()

    def _take_step(self, episode: Episode, action: Actions) -> tuple[Observation, Progress | None]:
        """For shaping, it asks for progress in the step's own call, which is cheaper than a second call."""
        if not self.shaping:
            return take_blocking_step(episode, action), None
        try:
            stepped = self._client.step_many({episode: action}, progress=True)[episode]
        except ApiError as refusal:
            return forfeit_step(episode, refusal), None
        if stepped.observation:
            return stepped.observation, stepped.progress
        assert stepped.error
        return forfeit_step(episode, ApiError(**stepped.error.model_dump())), None

    def _shape(self, progress: float, info: Fields) -> float:
        earlier, self._progress = self._progress, progress
        info["progress"] = progress
        return self.shaping * (self.discount * progress - earlier)

    def _start(self, task: TaskInfo, seed: int, options: Fields) -> Episode:
        """A task keeps its own screen, window and browser where it can't take the environment's."""
        settings: Any = {"variant": task.variant_for(seed), "window": DEFAULT_WINDOW, **self._settings}
        if task.id != self.task:
            settings |= {} if settings.get("screen") in task.screens else {"screen": None}
            settings |= {} if "browser" in task.displays else {"window": None, "browser": DEFAULT_BROWSER}
        return self._client.start(task.id, seed, **settings | options)

    def _measure_screens(self) -> None:
        """Spaces are declared before the first reset, and only a running episode shows its screens."""
        for task in {(each.platform, *each.displays): each for each in self.sampler.tasks.values()}.values():
            episode = self._start(task, task.seeds_to_draw.start, {"agent": "gymnasium (measuring the screens)"})
            episode.grade()
            self._make_room_for(episode)

    def _make_room_for(self, episode: Episode) -> Sizes:
        """Widens the observation space, if it must, to hold the episode's screens, and returns their sizes."""
        own = {str(name): (shot.width, shot.height) for name, shot in _latest(episode).screens.items()}
        sizes = dict(self._sizes)
        for name, (width, height) in own.items():
            sizes[name] = max(width, sizes.get(name, (0, 0))[0]), max(height, sizes.get(name, (0, 0))[1])
        if sizes != self._sizes:
            self._sizes = sizes
            boxes: Fields = {name: spaces.Box(0, 255, (*size[::-1], 3), np.uint8) for name, size in sizes.items()}
            words: Fields = {"instruction": AnyText(), "messages": spaces.Sequence(AnyText())}
            self.observation_space = spaces.Dict(words | boxes)
        return own

    def _observed(self, episode: Episode) -> Fields:
        """A screen that the episode lacks is black, as is the right and the bottom of one that is smaller."""
        screens = {name: np.zeros((height, width, 3), np.uint8) for name, (width, height) in self._sizes.items()}
        for name, shot in _latest(episode).screens.items():
            screens[name][: shot.height, : shot.width] = _array(shot)
        return {"instruction": episode.instruction, "messages": tuple(_latest(episode).messages), **screens}

    def _end_episode(self) -> None:
        episode, self.episode = self.episode, None
        if episode:
            episode.grade()


def _latest(episode: Episode) -> Observation:
    assert episode.observation
    return episode.observation


def _array(shot: Screenshot) -> NDArray[np.uint8]:
    return np.array(shot.to_pillow().convert("RGB"))


def _info(observation: Observation) -> Fields:
    trees = {name: shot.tree for name, shot in observation.screens.items() if shot.tree}
    sizes = {name: (shot.width, shot.height) for name, shot in observation.screens.items()}
    plain = observation.model_dump(exclude={"screens", "done"})
    return plain | {"screens": sizes} | ({"trees": trees} if trees else {})


# A seed fixes the task and its grade, but not every pixel of a real browser window.
gymnasium.register("Pesterbox-v0", entry_point="pesterbox.gym:PesterboxEnv", nondeterministic=True)
