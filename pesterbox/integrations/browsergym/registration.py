"""Adds the environments to Gymnasium's registry."""

from functools import cache, partial

from pesterbox.extras import extra
from pesterbox.integrations.browsergym.environment import PesterboxEnv
from pesterbox.integrations.browsergym.server import connect

with extra("browsergym", "gymnasium"):
    import gymnasium


def task_name(task: str) -> str:
    """Returns the name that BrowserGym and AgentLab know a task by."""
    return f"pesterbox.{task}"


@cache
def register() -> None:
    """Registers `browsergym/pesterbox.ID` for each goal and task that the server has."""
    with connect() as client:
        tasks = [*client.goals(), *(task for suite in client.suites() for task in client.tasks(suite))]
    for task in tasks:
        gymnasium.register(f"browsergym/{task_name(task.id)}", partial(PesterboxEnv, task), nondeterministic=True)
