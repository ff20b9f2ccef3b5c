"""Registers Pesterbox's tasks and goals as BrowserGym's environments, and its suites as benchmarks for AgentLab."""

from pesterbox.integrations.browsergym.benchmarks import benchmark
from pesterbox.integrations.browsergym.registration import register

__all__ = ["benchmark", "register"]
