"""Implements `chat:MODEL` for any vision model behind an OpenAI-compatible server. A `Syntax` reads its actions."""

import json
import os
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from pydantic import Field

from pesterbox.agents import Json, briefing
from pesterbox.agents.canvas import Canvas, data_url
from pesterbox.agents.conversation import Connection, Conversation
from pesterbox.agents.failures import ContextFull, ModelError
from pesterbox.agents.options import Options
from pesterbox.agents.replies import CUT_OFF, MALFORMED, NO_ACTION, Aim, Call, Reply, invalid
from pesterbox.agents.syntaxes import Coordinates, View
from pesterbox.agents.syntaxes.choosing import SYNTAXES, Choice, choose, likely_syntax
from pesterbox.agents.syntaxes.qwen import tool_call
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra
from pesterbox.observations import Observation

with extra("openai"):
    import openai

MAX_PATCHES = 1280
"""Some servers shrink a picture that has more, and the model's pixels would then not be ours."""

_FINISHED = ("", "stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence", "end_turn")
_TOO_LONG = ("length", "model_length", "max_tokens", "repetition")
_SCHEMA_WAS_REFUSED = re.compile(r"response.format|schema|grammar|structured.output|guided", re.IGNORECASE)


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


class Chat(Conversation[openai.OpenAI, ChatOptions]):
    api_error = openai.OpenAIError
    connection_error = openai.APIConnectionError
    options_type = ChatOptions

    def __init__(self, connection: Connection[openai.OpenAI, ChatOptions], instruction: str) -> None:
        super().__init__(connection, instruction)
        self._messages_by_turn: list[int] = []
        """Counts the user's messages in each turn of the history. Those of dropped turns join the task."""

    @classmethod
    def connect(cls, options: ChatOptions) -> openai.OpenAI:
        base_url = options.base_url or os.environ.get("OPENAI_BASE_URL")
        if not base_url:
            raise PesterboxError(
                f"chat:{options.model} needs its server's address. Set OPENAI_BASE_URL, "
                f"or use chat:{options.model},base_url=http://localhost:11434/v1"
            )
        # OPENAI_API_KEY belongs with OPENAI_BASE_URL, and goes to no other server. The SDK insists on some key.
        key = os.environ.get("CHAT_API_KEY") or (not options.base_url and os.environ.get("OPENAI_API_KEY")) or "none"
        return openai.OpenAI(base_url=base_url, api_key=key, max_retries=options.retries, timeout=options.timeout)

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

    def send(self, request: Json) -> Any:
        return self.sdk.chat.completions.create(**request)

    def read(self, body: Json) -> Reply:
        choice, usage = body["choices"][0], body.get("usage", {})
        reason = choice.get("finish_reason", "").lower()
        if choice.get("error") or reason not in _FINISHED + _TOO_LONG:
            raise self.failed(f"Its finish_reason is {reason!r}. {choice.get('error', '')}")
        message = choice["message"]
        if message.get("refusal"):
            raise self.failed(f"It sent a refusal: {message['refusal']}")
        inline, _, words = _text(message.get("content"), "text").rpartition("</think>")
        apart = (
            message.get("reasoning") or message.get("reasoning_content") or _text(message.get("content"), "thinking")
        )
        calls = [_as_text(each["function"]) for each in message.get("tool_calls", [])]
        return Reply(
            calls=[],
            words="\n".join([words.strip(), *calls]).strip(),
            thoughts=(apart or inline.replace("<think>", "")).strip(),
            input_tokens=usage.get("prompt_tokens", 0),
            output_tokens=usage.get("completion_tokens", 0),
            fault=CUT_OFF if reason in _TOO_LONG else "",
        )

    def ask(self) -> Reply:
        if self.options.turns is not None and self._past_turns > self.options.turns:
            self._drop_older_turns()
        reply, syntax = self._ask_within_limits(), self.options.choice.syntax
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

    def diagnose(self, replies: list[Reply]) -> tuple[Reply, str]:
        for reply in replies:
            likely = likely_syntax(reply.written, self.view)
            if likely and likely != self.options.choice.name:
                return reply, f"That looks like the {likely} syntax, so try ,syntax={likely}"
            if likely:
                return reply, f"Check that {self.options.chosen} and max_tokens suit it."
        return replies[-1], (
            f"That is in none of the syntaxes {', '.join(SYNTAXES)}. Try ,syntax=json on a server that holds replies "
            "to a JSON schema, such as llama.cpp, Ollama or vLLM, or give a syntax of your own."
        )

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

    def _ask_within_limits(self) -> Reply:
        """Asks again without the schema if the server refuses that, or with fewer turns if its context is full."""
        has_schema = bool(self._schema())
        try:
            return super().ask()
        except ContextFull:
            if not self._past_turns:
                raise
            self._drop_older_turns()
        except ModelError as error:
            is_from_the_api = isinstance(error.__cause__, openai.APIStatusError)
            if not (has_schema and is_from_the_api and _SCHEMA_WAS_REFUSED.search(str(error))):
                raise
            self.connection.refuses_schemas = True
        return self._ask_within_limits()


def _text(content: Any, kind: str) -> str:
    """Returns one kind of text from content, which is a string or a list of parts whose type names their field."""
    if isinstance(content, list):
        return "\n".join(_text(part[kind], "text") for part in content if kind in part)
    return (content or "") if kind == "text" else ""


def _as_text(function: Json) -> str:
    """Restores a `<tool_call>`, which servers such as Ollama move out of the text even if no tools were offered."""
    arguments: Any = function.get("arguments") or {}
    with suppress(ValueError, TypeError):  # broken JSON is the model's mistake, which its syntax reports
        arguments = json.loads(arguments)
    return tool_call(function["name"], arguments)
