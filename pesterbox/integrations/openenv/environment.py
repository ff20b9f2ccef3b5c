"""Holds the environment, of which OpenEnv's server makes one for each session."""

import random
from importlib.metadata import version
from typing import Any

from pesterbox.agents import Json
from pesterbox.agents.playing import take_blocking_step
from pesterbox.client import Client, Episode
from pesterbox.errors import ApiError, PesterboxError, refusing_invalid
from pesterbox.extras import extra
from pesterbox.integrations.openenv.models import PesterboxAction, PesterboxObservation, PesterboxState
from pesterbox.integrations.openenv.options import CHOICE, ResetOptions
from pesterbox.integrations.openenv.splits import Splits
from pesterbox.observations import Observation

with extra("openenv"):
    from openenv.core.env_server.interfaces import Environment
    from openenv.core.env_server.types import EnvironmentMetadata

NAME = "pesterbox"
DESCRIPTION = "Sandbox sites and simulated devices that interrupt computer-use agents, and grades for how they cope."


class PesterboxEnvironment(Environment[PesterboxAction, PesterboxObservation, PesterboxState]):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, client: Client, splits: Splits) -> None:
        super().__init__()
        self._client, self._splits = client, splits
        self._episode: Episode | None = None
        self._state = PesterboxState()

    def reset(self, seed: int | None = None, episode_id: str | None = None, **given: Any) -> PesterboxObservation:
        """Ends the episode that is running, and starts another. The seed draws whatever is not named."""
        if unknown := set(given) - set(ResetOptions.model_fields):
            raise ApiError.invalid(min(unknown), f"not an option; choose from {', '.join(ResetOptions.model_fields)}")
        with refusing_invalid():
            options = ResetOptions(seed=seed, episode_id=episode_id, **given)
        task, seed, variant = self._choose(options)
        self.close()
        self._state = PesterboxState()
        episode = self._episode = self._client.start(task, seed, variant=variant, **options.model_dump(exclude=CHOICE))
        self._state = PesterboxState(episode_id=episode_id or episode.id, task=task, seed=seed)
        assert episode.observation
        return _observed(episode, episode.observation, reward=None)

    def step(self, action: PesterboxAction, timeout_s: float | None = None, **ignored: Any) -> PesterboxObservation:
        if not (episode := self._episode):
            raise ApiError("no_episode", "No episode is running. Call reset, on the same WebSocket.", status=409)
        observation = take_blocking_step(episode, action.actions)
        self._state.step_count = observation.step
        if not observation.done:
            return _observed(episode, observation, reward=0.0)
        grade = self._state.grade = episode.grade()
        self._episode = None
        if grade.reward is None:
            raise PesterboxError(f"The episode ended in error, so it has no reward. {grade.error}")
        return _observed(episode, observation, reward=grade.reward, truncated=grade.ended in ("step_limit", "operator"))

    @property
    def state(self) -> PesterboxState:
        return self._state

    def close(self) -> None:
        episode, self._episode = self._episode, None
        if episode:
            episode.grade()

    def get_metadata(self) -> EnvironmentMetadata:
        return EnvironmentMetadata(name=NAME, description=DESCRIPTION, version=version("pesterbox"))

    def list_splits(self) -> list[str]:
        return self._client.suites()

    def list_tasks(self, split: str) -> list[Json]:
        return self._splits.entries(split)

    def num_tasks(self, split: str) -> int:
        return len(self._splits.entries(split))

    def get_task(self, split: str, index: int) -> Json:
        return self._splits.entry(split, index)

    def get_task_range(self, split: str, start: int | None = None, stop: int | None = None) -> list[Json]:
        return self._splits.entries(split)[start:stop]

    def _choose(self, options: ResetOptions) -> tuple[str, int, str]:
        """Returns the task, the seed and the variant."""
        name, variant = options.task, options.variant
        if not name:
            split = options.split or "catalogue"
            index = (
                random.Random(options.seed).randrange(self.num_tasks(split)) if options.index is None else options.index
            )
            entry = self.get_task(split, index)
            name, variant = entry["task"], variant or entry["variant"]
        task = self._client.task(name)
        seed = random.choice(task.seeds_to_draw) if options.seed is None else options.seed
        return task.id, seed, variant or task.variant_for(seed)


def _observed(episode: Episode, observation: Observation, **outcome: object) -> PesterboxObservation:
    shown = observation.model_dump(include={"step", "time", "done", "url", "screens", "results", "messages"})
    return PesterboxObservation(instruction=episode.instruction, **shown, **outcome)
