"""Reads `anthropic:MODEL`, `openai:MODEL` and `chat:MODEL`, each with optional `,name=value` settings."""

import pkgutil
from typing import Any

from pesterbox.agents.conversation import Connection, Conversation
from pesterbox.agents.options import read_settings
from pesterbox.errors import PesterboxError

# Named, not imported, because each needs an extra.
ADAPTERS = {
    "anthropic": "pesterbox.agents.anthropic_computer:AnthropicComputer",
    "openai": "pesterbox.agents.openai_computer:OpenAIComputer",
    "chat": "pesterbox.agents.chat:Chat",
}


class ModelAgent:
    """Makes a policy for each episode. They all share one connection to the model."""

    def __init__(self, adapter: type[Conversation[Any, Any]], connection: Connection[Any, Any]) -> None:
        self._adapter = adapter
        self._connection = connection
        self.summary = f"{connection.options.model} plays with {connection.options.chosen}"

    def __call__(self, instruction: str) -> Conversation[Any, Any]:
        return self._adapter(self._connection, instruction)


def names_a_model(agent: str) -> bool:
    return agent.partition(":")[0] in ADAPTERS


def model_agent(agent: str) -> ModelAgent:
    """Returns the factory for a name such as `chat:qwen3-vl:8b,screenshots=1`. Whatever is missing raises here."""
    if not names_a_model(agent):
        raise PesterboxError(f"Unknown agent {agent!r}. Use anthropic:MODEL, openai:MODEL or chat:MODEL.")
    vendor, _, rest = agent.partition(":")
    model, *settings = rest.split(",")
    if not model:
        raise PesterboxError(f"The agent {agent!r} names no model. Use {vendor}:MODEL.")
    adapter = pkgutil.resolve_name(ADAPTERS[vendor])
    options = read_settings(adapter.options_type, f"{vendor}:{model}", settings, model=model)
    return ModelAgent(adapter, Connection(adapter.connect(options), options))
