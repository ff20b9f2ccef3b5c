"""This module holds a Gymnasium environment: `gymnasium.make("pesterbox.gym:Pesterbox-v0", task="popups-11")`."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, Unpack

from pydantic import ValidationError

from pesterbox.actions import ActionLike, BaseAction
from pesterbox.agents.playing import take_blocking_step
from pesterbox.client import Client, Episode, Settings
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra
from pesterbox.messages import StepRequest
from pesterbox.observations import Observation, Screenshot
from pesterbox.seeds import MAX_SEED

with extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray


Actions = ActionLike | Sequence[ActionLike]
Fields = dict[str, Any]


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

    def __init__(self, sizes: dict[str, tuple[int, int]]) -> None:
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
    """An environment plays one task.

    With no `url`, it starts a server of its own. The reward comes at the end, and is the grade's.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}

    def __init__(
        self,
        task: str,
        *,
        url: str | None = None,
        api_key: str | None = None,
        render_mode: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        if settings.get("screen") == "own":
            raise PesterboxError('The environment needs screenshots, and the screen "own" has none.')
        self.task, self.render_mode = task, render_mode
        self.episode: Episode | None = None
        self._settings: Settings = {"agent": "gymnasium", **settings}
        with ExitStack() as unless_it_works:
            self._client = unless_it_works.enter_context(Client(url, api_key) if url else Client.local())
            self._info = self._client.task(task)
            self._seeds = self._info.seeds_to_draw
            sizes = self._measure_screens()
            unless_it_works.pop_all()
        screens: Fields = {name: spaces.Box(0, 255, (high, wide, 3), np.uint8) for name, (wide, high) in sizes.items()}
        words: Fields = {"instruction": AnyText(), "messages": spaces.Sequence(AnyText())}
        self.observation_space = spaces.Dict(words | screens)
        self.action_space = ActionSpace(sizes)

    def reset(self, *, seed: int | None = None, options: Fields | None = None) -> tuple[Fields, Fields]:
        """`seed` is the task's seed. With none, one is drawn from those kept for training, if the task takes them."""
        super().reset(seed=seed)
        if unknown := set(options or ()) - set(Settings.__annotations__):
            raise PesterboxError(f"Unknown option {min(unknown)!r}. Choose from {', '.join(Settings.__annotations__)}.")
        self._end_episode()
        drawn = (
            int(self.np_random.integers(self._seeds.start, self._seeds.stop)) if seed is None else seed % (MAX_SEED + 1)
        )
        self.episode = self._start(drawn, options or {})
        observation = _latest(self.episode)
        return _observed(self.episode), {**_info(observation), "seed": drawn}

    def step(self, action: Actions) -> tuple[Fields, float, bool, bool, Fields]:
        episode = self.episode
        if not episode or _latest(episode).done:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset.")
        observation = take_blocking_step(episode, action)
        if not observation.done:
            return _observed(episode), 0.0, False, False, _info(observation)
        grade = episode.grade()
        if grade.reward is None:
            raise PesterboxError(f"The episode ended in error, so it has no reward. {grade.error}")
        is_truncated = grade.ended in ("step_limit", "operator")
        info = {**_info(observation), "grade": grade, "is_success": grade.success}
        return _observed(episode), grade.reward, not is_truncated, is_truncated, info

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

    def _start(self, seed: int, options: Fields) -> Episode:
        settings: Any = {"variant": self._info.variant_for(seed), **self._settings, **options}
        return self._client.start(self.task, seed, **settings)

    def _measure_screens(self) -> dict[str, tuple[int, int]]:
        """Spaces are declared before the first reset, and only a running episode shows its screens."""
        episode = self._start(self._seeds.start, {"agent": "gymnasium (measuring the screens)"})
        self._settings["window"] = episode.grade().window  # an entry of the split would change it with the seed
        return {name: (shot.width, shot.height) for name, shot in _latest(episode).screens.items()}

    def _end_episode(self) -> None:
        episode, self.episode = self.episode, None
        if episode:
            episode.grade()


def _latest(episode: Episode) -> Observation:
    assert episode.observation
    return episode.observation


def _array(shot: Screenshot) -> NDArray[np.uint8]:
    return np.array(shot.to_pillow().convert("RGB"))


def _observed(episode: Episode) -> Fields:
    screens = {str(name): _array(shot) for name, shot in _latest(episode).screens.items()}
    return {"instruction": episode.instruction, "messages": tuple(_latest(episode).messages), **screens}


def _info(observation: Observation) -> Fields:
    trees = {name: shot.tree for name, shot in observation.screens.items() if shot.tree}
    return observation.model_dump(exclude={"screens", "done"}) | ({"trees": trees} if trees else {})


# A seed fixes the task and its grade, but not every pixel of a real browser window.
gymnasium.register("Pesterbox-v0", entry_point="pesterbox.gym:PesterboxEnv", nondeterministic=True)
