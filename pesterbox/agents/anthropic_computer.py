"""Implements `anthropic:MODEL` with the Messages API, and its computer toolset or an earlier computer tool."""

import re
from typing import Any, Literal

from pesterbox.agents import Json, briefing, computer_actions
from pesterbox.agents.conversation import Conversation
from pesterbox.agents.options import Options
from pesterbox.agents.replies import CUT_OFF, NO_ACTION, Aim, Call, Reply
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra

with extra("anthropic"):
    import anthropic

TOOLSET = "computer_toolset_20260801"
_BETAS = {"computer_20251124": "computer-use-2025-11-24", "computer_20250124": "computer-use-2025-01-24"}
_WITHOUT_THE_TOOLSET = {
    r"opus-4-[5-7]\b|sonnet-4-6\b": "computer_20251124",
    r"(haiku|sonnet)-4-5\b": "computer_20250124",
}
_WITHOUT_ADAPTIVE_THINKING = r"-4-5\b"


class AnthropicOptions(Options):
    tool: Literal["computer_toolset_20260801", "computer_20251124", "computer_20250124"] | None = None

    @property
    def computer_tool(self) -> str:
        earlier = (tool for pattern, tool in _WITHOUT_THE_TOOLSET.items() if re.search(pattern, self.model))
        return self.tool or next(earlier, TOOLSET)

    @property
    def chosen(self) -> str:
        return f"tool={self.computer_tool}"


class AnthropicComputer(Conversation[anthropic.Anthropic, AnthropicOptions]):
    api_error = anthropic.AnthropicError
    connection_error = anthropic.APIConnectionError
    options_type = AnthropicOptions

    @classmethod
    def connect(cls, options: AnthropicOptions) -> anthropic.Anthropic:
        advice = f"anthropic:{options.model} needs a key. Set ANTHROPIC_API_KEY."
        try:
            sdk = anthropic.Anthropic(base_url=options.base_url, max_retries=options.retries, timeout=options.timeout)
        except anthropic.CredentialsError as error:
            raise PesterboxError(f"{advice} The SDK's profile did not load: {error}") from None
        if not (sdk.api_key or sdk.auth_token or sdk.credentials):
            raise PesterboxError(advice)
        return sdk

    def tell(self, calls: list[Call], remark: str, messages: list[str]) -> None:
        content = [self._result(call) for call in calls]
        content += [{"type": "text", "text": text} for text in (remark, *map(briefing.from_user, messages)) if text]
        if not any(call.name == "screenshot" and not call.has_failed for call in calls):
            content.append(self._image(self.canvas.picture()))
        self.history.append({"role": "user", "content": content})

    def request(self) -> Json:
        ours = briefing.tools_for(self.canvas.screens)
        beta = _BETAS.get(self.options.computer_tool)
        return {
            "model": self.options.model,
            "max_tokens": self.options.max_tokens,
            "system": briefing.describe(self.canvas, briefing.WITH_TOOLS),
            "tools": [
                self._computer_tool(),
                *({"name": tool.name, "description": tool.description, "input_schema": tool.schema} for tool in ours),
            ],
            "cache_control": {"type": "ephemeral"},
            "messages": [message for message in self.history if message["content"]],
            "extra_headers": {"anthropic-beta": beta} if beta else None,
            **self._thinking(),
        }

    def send(self, request: Json) -> Any:
        return self.sdk.messages.create(**request)

    def read(self, body: Json) -> Reply:
        stop, blocks, usage = body["stop_reason"], body["content"], body["usage"]
        if stop == "model_context_window_exceeded":
            raise self.failed("Its context is full. Lower the screenshots setting.")
        if stop not in ("end_turn", "tool_use", "stop_sequence", "max_tokens", "pause_turn"):
            raise self.failed(f"Its stop_reason is {stop!r}. {body.get('stop_details', '')}")
        kept = [block for block in blocks if block["type"] != "text" or block["text"].strip()]  # it refuses blank text
        self.history.append({"role": "assistant", "content": kept})
        calls = [_call(block) for block in blocks if block["type"] == "tool_use"]
        words = "\n".join(block["text"] for block in blocks if block["type"] == "text").strip()
        is_last_message = words and stop in ("end_turn", "stop_sequence")
        return Reply(
            calls=calls,
            words=words,
            thoughts="\n".join(block["thinking"] for block in blocks if block["type"] == "thinking"),
            input_tokens=sum(usage.get(f"{kind}input_tokens", 0) for kind in ("", "cache_read_", "cache_creation_")),
            output_tokens=usage["output_tokens"],
            fault=CUT_OFF if stop == "max_tokens" else "" if calls or is_last_message else NO_ACTION,
        )

    def translate(self, call: Call, aim: Aim) -> list[Json]:
        given = call.arguments
        if not call.is_native:
            return [briefing.tool_action(self.canvas.screens, call.name, given)]
        if call.name == "cursor_position":
            call.outcome = computer_actions.position(aim)
        return computer_actions.translate(call.name, given, self.canvas, aim)

    def blank(self, pictures: list[Json]) -> None:
        super().blank(pictures)
        # A thinking block is signed with all that came before it, and the API refuses one whose past has changed.
        for message in self.history:
            message["content"] = [block for block in message["content"] if not block["type"].endswith("thinking")]

    def _computer_tool(self) -> Json:
        if (tool := self.options.computer_tool) == TOOLSET:
            return {"type": tool}
        size = {"display_width_px": self.canvas.width, "display_height_px": self.canvas.height}
        zoom = {"enable_zoom": True} if tool == "computer_20251124" else {}
        return {"type": tool, "name": "computer", **size, **zoom}

    def _thinking(self) -> Json:
        """Returns the thinking settings. Some models think by default, so `none` is sent; those that must refuse it."""
        if self.options.effort == "none":
            return {"thinking": {"type": "disabled"}}
        effort = {"output_config": {"effort": self.options.effort}} if self.options.effort else {}
        if re.search(_WITHOUT_ADAPTIVE_THINKING, self.options.model):
            return effort
        return {"thinking": {"type": "adaptive", "display": "summarized"}, **effort}

    def _result(self, call: Call) -> Json:
        content: Json = {"type": "text", "text": call.outcome or "Done."}
        if call.name == "screenshot" and not call.has_failed:
            content = self._image(self.canvas.picture())
        elif call.name == "zoom" and not call.has_failed:
            content = self._image(self.canvas.zoom(call.arguments["region"]))
        result = {"type": "tool_result", "tool_use_id": call.id, "content": [content], "is_error": call.has_failed}
        is_member = call.is_native and self.options.computer_tool == TOOLSET
        return result | ({"toolset_name": "computer"} if is_member else {})

    def _image(self, picture: str) -> Json:
        return self.shown(
            {
                "type": "image",
                "source": {"type": "base64", "media_type": "image/png", "data": picture},
                "transformations": {"oversized_image": "error"},  # shrunk in silence, every click would miss
            }
        )


def _call(block: Json) -> Call:
    """Reads a call. The toolset has a member for each action, and the earlier tools have an `action` argument."""
    if block["name"] == "computer":
        return Call(block["id"], str(block["input"].get("action")), block["input"])
    return Call(block["id"], block["name"], block["input"], is_native=block.get("toolset_name") == "computer")
