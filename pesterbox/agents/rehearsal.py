"""Takes `chat:` through an episode that has been played, to get each request and the reply that it should have had."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from pesterbox.actions import Action
from pesterbox.agents import Json
from pesterbox.agents.chat_turns import ChatOptions, ChatTurns
from pesterbox.agents.conversation import Connection
from pesterbox.agents.replies import Reply
from pesterbox.agents.syntaxes.choosing import SYNTAXES, likely_syntax
from pesterbox.observations import Observation


@dataclass(frozen=True)
class Exchange:
    prompt: list[Json]
    """Each message's content is a list of parts. An image's part only marks its place."""
    images: list[bytes]
    reply: Json


class Rehearsal(ChatTurns[None]):
    def __init__(self, options: ChatOptions, instruction: str) -> None:
        super().__init__(Connection(None, options), instruction)

    def turn(self, observation: Observation, reasoning: str, actions: Sequence[Action]) -> Exchange:
        """Raises ValueError if the syntax can't express the actions, or can't read them back."""
        self._wanted = reasoning, actions
        if fault := self(observation).invalid:
            raise ValueError(fault)
        return self._exchange

    def reply_for(self, reasoning: str, actions: Sequence[Action]) -> Json:
        """Returns the message that asks for these actions, on the screen of the latest turn."""
        return self._as_message(self._write(reasoning, actions))

    def answer(self) -> Reply:
        messages = self.request()["messages"]
        urls = [
            part["image_url"]["url"] for each in messages for part in _parts(each["content"]) if "image_url" in part
        ]
        images = [base64.b64decode(url.partition(",")[2]) for url in urls]
        written = self._write(*self._wanted)
        self._exchange = Exchange([_message(**each) for each in messages], images, self._as_message(written))
        return Reply([], written, "", 0, 0)

    def _as_message(self, written: str) -> Json:
        return _message("assistant", self.options.choice.syntax.recall(written))

    def _write(self, reasoning: str, actions: Sequence[Action]) -> str:
        """A model's own reasoning is its whole reply, whose actions must not be given twice."""
        own = likely_syntax(reasoning, self.view)
        thought = SYNTAXES[own].thought_in(reasoning) if own else reasoning
        unplaced, focus = [], self.aim.screen
        for action in actions:
            unplaced.append(self.canvas.unplace(action, focus))
            if hasattr(action, "screen"):
                focus = action.screen or self.canvas.screens[0]
        return self.options.choice.syntax.write(thought, unplaced, self.view)


def _parts(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _message(role: str, content: str | list[Json]) -> Json:
    return {
        "role": role,
        "content": [{"type": "image"} if "image_url" in each else {**each} for each in _parts(content)],
    }
