"""Builds the prompt and the history of `chat:`. It needs no server, so training examples are built with it too."""

from abc import abstractmethod
from functools import cached_property

from pydantic import Field

from pesterbox.agents import Json, briefing
from pesterbox.agents.canvas import Canvas, data_url
from pesterbox.agents.conversation import Connection, Sdk, Turns
from pesterbox.agents.options import Options
from pesterbox.agents.replies import MALFORMED, NO_ACTION, Aim, Call, Reply, invalid
from pesterbox.agents.syntaxes import Coordinates, View
from pesterbox.agents.syntaxes.choosing import Choice, choose
from pesterbox.observations import Observation

MAX_PATCHES = 1280
"""Some servers shrink a picture that has more, and the model's pixels would then not be ours."""


class ChatOptions(Options):
    """Open models often have a small context, and their servers a limit on images."""

    screenshots: int = Field(default=3, ge=1)
    max_tokens: int = Field(default=4_000, ge=1)
    turns: int | None = Field(default=None, ge=0)
    syntax: str | None = None
    coordinates: Coordinates | None = None
    constrain: bool = True
    temperature: float | None = Field(default=None, ge=0, allow_inf_nan=False)

    @cached_property
    def choice(self) -> Choice:
        return choose(self.model, self.syntax, self.coordinates)

    @property
    def chosen(self) -> str:
        return f"syntax={self.choice.name},coordinates={self.choice.coordinates}"


class ChatTurns(Turns[Sdk, ChatOptions]):
    def __init__(self, connection: Connection[Sdk, ChatOptions], instruction: str) -> None:
        super().__init__(connection, instruction)
        self._messages_by_turn: list[int] = []
        """Counts the user's messages in each turn of the history. Those of dropped turns join the task."""

    @abstractmethod
    def answer(self) -> Reply:
        """Returns the words that answer `request`."""

    @property
    def view(self) -> View:
        canvas = self.canvas
        return View(canvas.screens, *canvas.extent, self.aim.point, briefing.describe(canvas, briefing.IN_TEXT))

    def draw(self, observation: Observation) -> Canvas:
        choice, max_pixels = self.options.choice, self.options.max_pixels
        if choice.patch_size > 1 and "max_pixels" not in self.options.model_fields_set:
            max_pixels = min(max_pixels, MAX_PATCHES * choice.patch_size**2)
        return Canvas(observation, max_pixels, on_grid=choice.coordinates == "grid", patch_size=choice.patch_size)

    def tell(self, calls: list[Call], remark: str, messages: list[str]) -> None:
        """Adds a turn, with words only if there is news: native models learnt from turns that hold only a picture."""
        if any(call.outcome for call in calls):
            remark = "\n".join(f"Action {number}: {call.outcome or 'Done.'}" for number, call in enumerate(calls, 1))
        text = "\n\n".join(filter(None, [remark, *map(briefing.from_user, messages)]))
        words = [{"type": "text", "text": text}] if text else []
        self._messages_by_turn.append(len(messages))
        picture = self.shown({"type": "image_url", "image_url": {"url": data_url(self.canvas.picture())}})
        self.history.append({"role": "user", "content": [*words, picture]})

    def request(self) -> Json:
        dropped = self.messages[: len(self.messages) - sum(self._messages_by_turn)]
        task = briefing.with_messages(self.instruction, dropped)
        system = {"role": "system", "content": self.options.choice.syntax.prompt(task, self.view)}
        schema = self._schema()
        optional = {
            "reasoning_effort": self.options.effort,
            "temperature": self.options.temperature,
            "response_format": schema and {"type": "json_schema", "json_schema": {"name": "turn", "schema": schema}},
        }
        request = {
            "model": self.options.model,
            "max_tokens": self.options.max_tokens,
            "messages": [system, *self.history],
        }
        return request | {name: value for name, value in optional.items() if value is not None}

    def ask(self) -> Reply:
        if self.options.turns is not None and self._past_turns > self.options.turns:
            self._drop_older_turns()
        reply, syntax = self.answer(), self.options.choice.syntax
        self.history.append({"role": "assistant", "content": syntax.recall(reply.written) or "(Nothing.)"})
        if not reply.fault:
            try:
                reply.calls = [Call("", "", each) for each in syntax.parse(reply.written, self.view)]
                reply.fault = "" if reply.calls else f"{NO_ACTION} Use the format that you were given."
            except MALFORMED as error:
                reply.fault = invalid(error)
        return reply

    def translate(self, call: Call, aim: Aim) -> list[Json]:
        return [] if call.arguments == {"type": "screenshot"} else [call.arguments]

    @property
    def _past_turns(self) -> int:
        return len(self.history) // 2

    def _drop_older_turns(self) -> None:
        """Drops half at once, because the server must read the whole history again whenever its start changes."""
        count = (self._past_turns + 1) // 2
        del self.history[: 2 * count], self._messages_by_turn[:count]

    def _schema(self) -> Json | None:
        is_wanted = self.options.constrain and not self.connection.refuses_schemas
        return self.options.choice.syntax.schema(self.view) if is_wanted else None
