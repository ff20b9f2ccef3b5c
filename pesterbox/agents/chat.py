"""Implements `chat:MODEL` for any vision model behind an OpenAI-compatible server. A `Syntax` reads its actions."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from pesterbox.agents import Json
from pesterbox.agents.chat_turns import ChatOptions, ChatTurns
from pesterbox.agents.conversation import Conversation
from pesterbox.agents.failures import ContextFull, ModelError
from pesterbox.agents.replies import CUT_OFF, Reply
from pesterbox.agents.syntaxes.choosing import SYNTAXES, likely_syntax
from pesterbox.agents.syntaxes.qwen import tool_call
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra

with extra("openai"):
    import openai

_FINISHED = ("", "stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence", "end_turn")
_TOO_LONG = ("length", "model_length", "max_tokens", "repetition")
_SCHEMA_WAS_REFUSED = re.compile(r"response.format|schema|grammar|structured.output|guided", re.IGNORECASE)


class Chat(ChatTurns[openai.OpenAI], Conversation[openai.OpenAI, ChatOptions]):
    api_error = openai.OpenAIError
    connection_error = openai.APIConnectionError
    options_type = ChatOptions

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

    def answer(self) -> Reply:
        """Asks again without the schema if the server refuses that, or with fewer turns if its context is full."""
        has_schema = bool(self._schema())
        try:
            return Conversation.ask(self)
        except ContextFull:
            if not self._past_turns:
                raise
            self._drop_older_turns()
        except ModelError as error:
            is_from_the_api = isinstance(error.__cause__, openai.APIStatusError)
            if not (has_schema and is_from_the_api and _SCHEMA_WAS_REFUSED.search(str(error))):
                raise
            self.connection.refuses_schemas = True
        return self.answer()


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
