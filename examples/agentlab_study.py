"""Runs an AgentLab study on two seeds in two workers, with a script in place of a model.

bin/pesterbox install browsergym
.venv/apart/browsergym/bin/python examples/agentlab_study.py
"""

from dataclasses import dataclass
from typing import Any

from agentlab.agents.agent_args import AgentArgs
from agentlab.experiments.study import make_study
from browsergym.experiments import Agent
from browsergym_env import next_action

from pesterbox.integrations.browsergym import benchmark


class ScriptedAgent(Agent):  # type: ignore[misc]
    def obs_preprocessor(self, obs: dict[str, Any]) -> dict[str, Any]:
        return obs

    def get_action(self, obs: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        return next_action(obs), {}


@dataclass
class ScriptedAgentArgs(AgentArgs):  # type: ignore[misc]
    def make_agent(self) -> ScriptedAgent:
        return ScriptedAgent()


if __name__ == "__main__":
    study = make_study(ScriptedAgentArgs(), benchmark(tasks="popups-11", seeds="0-1"))
    study.run(n_jobs=2, parallel_backend="joblib")
    print(study.get_results()[1][["avg_reward", "n_completed", "n_err"]])
