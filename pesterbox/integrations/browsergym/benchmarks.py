"""Presents a suite as a benchmark of `browsergym.experiments`, which is what AgentLab's studies run."""

from dataclasses import dataclass
from importlib import metadata
from typing import Any

from pesterbox.agents import Json
from pesterbox.extras import extra
from pesterbox.integrations.browsergym.environment import check_settings
from pesterbox.integrations.browsergym.registration import register, task_name
from pesterbox.integrations.browsergym.server import connect
from pesterbox.integrations.selection import entries

with extra("browsergym"):
    from browsergym.experiments.benchmark import Benchmark, HighLevelActionSetArgs

try:
    # AgentLab would replace BrowserGym's arguments with its own, and so lose our subclass.
    from agentlab.experiments.loop import EnvArgs
except ImportError:
    from browsergym.experiments import EnvArgs

import pandas  # type: ignore[import-untyped]

ACTIONS = ("chat", "infeas", "bid", "coord", "nav", "tab")
_METADATA = {"title", "platform", "goal", "site", "part", "pair_kind", "difficulty"}


@dataclass
class PesterboxEnvArgs(EnvArgs):
    """A worker imports this module to unpickle these, and so finds the environments."""

    def make_env(self, action_mapping: Any, exp_dir: Any, exp_task_kwargs: Json | None = None, **options: Any) -> Any:
        """Makes `max_steps` the episode's own budget, so that running out of it is graded."""
        register()
        budget = {"max_steps": self.max_steps} if self.max_steps else {}
        return super().make_env(action_mapping, exp_dir, budget | (exp_task_kwargs or {}), **options)


class PesterboxBenchmark(Benchmark):
    def prepare_backends(self) -> None:
        """Starts the server for a study that was loaded from its folder."""
        connect().close()

    def get_version(self) -> str:
        return metadata.version("pesterbox")


def benchmark(
    suite: str = "catalogue", tasks: str = "*", seeds: str | None = None, sample: int | None = None, **settings: Any
) -> Benchmark:
    """Returns an entry for each task, seed and case. The arguments are those of `pesterbox run` and of `start`."""
    check_settings(settings)
    variant, max_steps = settings.pop("variant", None), settings.pop("max_steps", None)
    with connect() as client:
        chosen = entries(client, suite, tasks, None if seeds is None else str(seeds), sample, variant, only_on="cdp")
    arguments = [
        PesterboxEnvArgs(
            task_name(task.id), seed, max_steps or task.max_steps, task_kwargs=settings | {"variant": case}
        )
        for task, seed, case in chosen
    ]
    described = {task_name(each.task.id): each.task.model_dump(include=_METADATA) for each in chosen}
    rows = [{"task_name": name, "depends_on": "", **facts} for name, facts in described.items()]
    return PesterboxBenchmark(
        name=f"pesterbox_{suite}",
        high_level_action_set_args=HighLevelActionSetArgs(subsets=ACTIONS),
        is_multi_tab=True,
        supports_parallel_seeds=True,
        env_args_list=arguments,
        backends=[],
        task_metadata=pandas.DataFrame(rows),
    )
