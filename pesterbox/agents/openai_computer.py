"""Implements `openai:MODEL` with the Responses API. Nothing is stored there, so each request has the whole history."""

import json
import os
import secrets
from typing import Any, Literal

from PIL import Image

from pesterbox.agents import Json, briefing
from pesterbox.agents.canvas import data_url, encode
from pesterbox.agents.conversation import Conversation
from pesterbox.agents.gestures import drag, scroll
from pesterbox.agents.options import Options
from pesterbox.agents.replies import CUT_OFF, NO_ACTION, Aim, Call, Reply
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra

with extra("openai"):
    import openai

# A computer call must be answered with a picture, so an old one gives way to this.
BLANK = data_url(encode(Image.new("RGB", (32, 32), "grey")))


class OpenAIOptions(Options):
    tool: Literal["computer", "computer_use_preview"] | None = None

    @property
    def is_preview(self) -> bool:
        return self.tool == "computer_use_preview" if self.tool else "computer-use-preview" in self.model

    @property
    def chosen(self) -> str:
        return f"tool={'computer_use_preview' if self.is_preview else 'computer'}"


class OpenAIComputer(Conversation[openai.OpenAI, OpenAIOptions]):
    api_error = openai.OpenAIError
    connection_error = openai.APIConnectionError
    options_type = OpenAIOptions

    @classmethod
    def connect(cls, options: OpenAIOptions) -> openai.OpenAI:
        if not os.environ.get("OPENAI_API_KEY"):
            raise PesterboxError(f"openai:{options.model} needs a key. Set OPENAI_API_KEY.")
        return openai.OpenAI(base_url=options.base_url, max_retries=options.retries, timeout=options.timeout)

    def tell(self, calls: list[Call], remark: str, messages: list[str]) -> None:
        is_first = not self.history
        self.history += [self._output(call) for call in calls]
        if not is_first and not any(call.is_native for call in calls):
            self.history += self._look()
        # The output of a computer call has no room for words.
        remarks = dict.fromkeys([remark, *(call.outcome for call in calls if call.is_native)])
        texts = [*remarks, *map(briefing.from_user, messages)]
        content: list[Json] = [{"type": "input_text", "text": text} for text in texts if text]
        if is_first:
            content.append(self._image(type="input_image", detail="auto"))
        if content:
            self.history.append({"role": "user", "content": content})

    def request(self) -> Json:
        ours = [tool.as_function for tool in briefing.tools_for(self.canvas.screens)]
        request: Json = {
            "model": self.options.model,
            "max_output_tokens": self.options.max_tokens,
            "instructions": briefing.describe(self.canvas, briefing.WITH_TOOLS),
            "tools": [{"type": "computer"}, *({"type": "function", "strict": False, **tool} for tool in ours)],
            "reasoning": {"summary": "auto", **({"effort": self.options.effort} if self.options.effort else {})},
            "store": False,
            "include": ["reasoning.encrypted_content"],
            "input": self.history,
        }
        if self.options.is_preview:
            size = {"display_width": self.canvas.width, "display_height": self.canvas.height}
            environment = "browser" if "browser" in self.canvas.screens else "linux"
            request["tools"][0] = {"type": "computer_use_preview", **size, "environment": environment}
            request["reasoning"]["summary"] = "concise"
            request["truncation"] = "auto"  # it requires this, which may drop any of the user's messages
            request["instructions"] += f"\n\nThe user's task: {briefing.with_messages(self.instruction, self.messages)}"
        return request

    def send(self, request: Json) -> Any:
        return self.sdk.responses.create(**request)

    def read(self, body: Json) -> Reply:
        status, usage = body["status"], body.get("usage", {})
        reason = body.get("incomplete_details", {}).get("reason", "max_output_tokens")
        is_cut_off = (status, reason) == ("incomplete", "max_output_tokens")
        if status != "completed" and not is_cut_off:
            raise self.failed(f"Its response is {status}{f', for {reason}' * (status == 'incomplete')}.")
        items = [] if is_cut_off else body["output"]  # the API does not take back half a call
        messages = [item for item in items if item["type"] == "message"]
        parts = [part for message in messages for part in message["content"]]
        if refusals := [part["refusal"] for part in parts if part["type"] == "refusal"]:
            raise self.failed(f"It sent a refusal: {refusals[0]}")
        thoughts = [part["text"] for item in items if item["type"] == "reasoning" for part in item["summary"]]
        checks = [check for item in items for check in item.get("pending_safety_checks", [])]
        thoughts += [f"[Safety check acknowledged: {check.get('message', check['id'])}]" for check in checks]
        calls = [
            Call(item["call_id"], item.get("name", ""), item, is_native=item["type"] == "computer_call")
            for item in items
            if item["type"] in ("computer_call", "function_call")
        ]
        words = "\n".join(part["text"] for part in parts).strip()
        is_last_message = words and messages[-1].get("phase") != "commentary"
        self.history += items
        while self.history[-1].get("type") == "reasoning":  # nor reasoning that led to nothing
            self.history.pop()
        return Reply(
            calls=calls,
            words=words,
            thoughts="\n".join(thoughts),
            input_tokens=usage.get("input_tokens", 0),
            output_tokens=usage.get("output_tokens", 0),
            fault=CUT_OFF if is_cut_off else "" if calls or is_last_message else NO_ACTION,
        )

    def translate(self, call: Call, aim: Aim) -> list[Json]:
        item = call.arguments
        if not call.is_native:
            return [briefing.tool_action(self.canvas.screens, call.name, json.loads(item["arguments"]))]
        return [_action(given) for given in item.get("actions") or [item["action"]] if given["type"] != "screenshot"]

    def blank(self, pictures: list[Json]) -> None:
        for picture in pictures:
            picture["image_url"] = BLANK

    def _look(self) -> list[Json]:
        """Returns a screenshot call and its answer, since the computer tool allows only one image in messages."""
        look, token = {"type": "screenshot"}, secrets.token_hex(12)
        item = {
            "type": "computer_call",
            "id": f"cu_{token}",
            "call_id": f"call_{token}",
            "status": "completed",
            "pending_safety_checks": [],
            **({"action": look} if self.options.is_preview else {"actions": [look]}),
        }
        return [item, self._output(Call(f"call_{token}", "", item))]

    def _output(self, call: Call) -> Json:
        if not call.is_native:
            return {"type": "function_call_output", "call_id": call.id, "output": call.outcome or "Done."}
        output = {"type": "computer_call_output", "call_id": call.id, "output": self._image(type="computer_screenshot")}
        checks = call.arguments.get("pending_safety_checks")
        return output | ({"acknowledged_safety_checks": checks} if checks else {})

    def _image(self, **fields: str) -> Json:
        return self.shown({**fields, "image_url": data_url(self.canvas.picture())})


def _action(given: Json) -> Json:
    held = given.get("keys", [])
    match given["type"]:
        case "click" if given.get("button") in ("back", "forward"):
            return {"type": "system", "button": given["button"]}
        case "click" | "double_click":
            button = given.get("button", "left").replace("wheel", "middle")
            click = {"type": "click", "x": given["x"], "y": given["y"], "button": button, "modifiers": held}
            return click | {"count": 2 if given["type"] == "double_click" else 1}
        case "move":
            return {"type": "move", "x": given["x"], "y": given["y"]}
        case "drag":
            return drag([[point["x"], point["y"]] for point in given["path"]], held)
        case "scroll":
            return scroll(given["x"], given["y"], given.get("scroll_x", 0), given.get("scroll_y", 0), held)
        case "keypress":  # these are keys' names, so a lone "A" is no capital
            return {"type": "key", "keys": "+".join(given["keys"]).lower()}
        case "type":
            return {"type": "type", "text": given["text"]}
        case "wait":
            return {"type": "wait", "seconds": 1}
    raise ValueError(f"there is no action {given['type']!r}")
