"""A stock browser-use agent submits a meter reading, though a chat covers the button. Its model is a script.

bin/pesterbox install browser-use
.venv/apart/browser-use/bin/pesterbox run --screen cdp --agent examples/browser_use_agent.py:factory --tasks popups-11
"""

import re
from collections.abc import Iterator
from typing import Any

from browser_use import Agent
from browser_use.llm.views import ChatInvokeCompletion

from pesterbox.integrations.browser_use import as_factory


class ScriptedModel:
    """Stands in for a model such as `browser_use.ChatOpenAI(model=...)`."""

    model = name = model_name = provider = "scripted"

    def __init__(self) -> None:
        self.prompt = ""
        self.turns = self.script()

    def script(self) -> Iterator[list[dict[str, Any]]]:
        field, button = self.find(r"\[(\d+)\]<input"), self.find(r"\[(\d+)\]<button[^\[]*Submit")
        yield [{"input": {"index": field, "text": self.find(r"meter reading (\d+)")}}, {"click": {"index": button}}]
        yield [{"done": {"text": "I submitted the reading.", "success": True}}]

    def find(self, pattern: str) -> str:
        return str(re.findall(pattern, self.prompt)[0])

    async def ainvoke(self, messages: list[Any], output_format: Any, **_: Any) -> Any:
        self.prompt = "\n".join(message.text for message in messages[1:])
        return ChatInvokeCompletion(completion=output_format(memory="", action=next(self.turns)), usage=None)


def make_agent(**episode: Any) -> Any:
    return Agent(llm=ScriptedModel(), use_judge=False, **episode)


factory = as_factory(make_agent)
