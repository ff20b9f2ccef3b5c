"""A loopback server that speaks three model APIs, and answers from a script.

It refuses what the real ones are documented to refuse: a call left unanswered, a thinking block whose past changed,
an earlier computer tool without what it requires, and a second image in the messages beside OpenAI's computer tool.
"""

import base64
import hashlib
import io
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, pairwise

from PIL import Image

numbers = count()


class ScriptedModel(ThreadingHTTPServer):
    """Each entry of `script` is a body, a status, a status and its complaint, or a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests, self.headers = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        fault = FAULTS[self.path.partition("?")[0]](request)
        reply = (400, fault) if fault else self.server.script.pop(0) if self.server.script else 503
        reply = reply(request) if callable(reply) else reply
        reply = (reply, "Scripted.") if isinstance(reply, int) else reply
        for block in reply.get("content", []) if isinstance(reply, dict) else []:
            if block["type"] == "thinking":
                block["signature"] = signature(request["messages"])
        status, body = reply if isinstance(reply, tuple) else (200, reply)
        body = {"error": {"message": body}} if status != 200 and isinstance(body, str) else body
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


def signature(messages):
    return hashlib.sha256(json.dumps(messages, sort_keys=True).encode()).hexdigest()


def messages_fault(request):
    messages, waiting = request["messages"], []
    for index, message in enumerate(messages):
        blocks = message["content"]
        if not blocks or any(each.get("text") == "" for each in blocks):
            return "A message is empty."
        if waiting != [(each.get("tool_use_id"), each.get("toolset_name")) for each in blocks[: len(waiting)]]:
            return "A tool_use has no tool_result."
        if any(each["signature"] != signature(messages[:index]) for each in blocks if each["type"] == "thinking"):
            return "The messages before a thinking block have changed."
        waiting = [(each["id"], each.get("toolset_name")) for each in blocks if each["type"] == "tool_use"]
    return None


def responses_fault(request):
    items = request["input"]
    asked = [(each["call_id"], each["type"] + "_output") for each in items if each.get("type", "").endswith("_call")]
    answered = [(each["call_id"], each["type"]) for each in items if each.get("type", "").endswith("_output")]
    if json.dumps([each.get("content") for each in items]).count('"input_image"') > 1:
        return "The computer tool can't use several image inputs."
    if request["tools"][0]["type"] == "computer_use_preview" and request.get("truncation") != "auto":
        return "This tool needs truncation."
    if any(one.get("type") == "reasoning" and other.get("role") == "user" for one, other in pairwise(items)):
        return "Reasoning has no item after it."
    return None if asked == answered else "A call has no output."


def chat_fault(request):
    roles = [message["role"] for message in request["messages"]]
    return (
        None if roles == ["system", *["user", "assistant"] * (len(roles) // 2 - 1), "user"] else "Roles must alternate."
    )


FAULTS = {"/v1/messages": messages_fault, "/v1/responses": responses_fault, "/v1/chat/completions": chat_fault}


def pictures(request):
    """Every PNG in a request, in order."""
    found = re.findall(r'[",](iVBOR[^"]+)"', json.dumps(request))
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


def use(name, **arguments):
    """A member of Anthropic's computer toolset."""
    return tool_use(name, **arguments) | {"toolset_name": "computer"}


def tool_use(name, **arguments):
    return {"type": "tool_use", "id": f"toolu_{next(numbers)}", "name": name, "input": arguments}


def message(*calls, words="Next.", stop=None):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": words}, *calls],
        "stop_reason": stop or ("tool_use" if calls else "end_turn"),
        "usage": {
            "input_tokens": 10,
            "cache_read_input_tokens": 60,
            "cache_creation_input_tokens": 30,
            "output_tokens": 7,
        },
    }


def computer_call(*actions, **fields):
    call = {"type": "computer_call", "id": "cu_1", "call_id": f"call_{next(numbers)}", "status": "completed"}
    return call | {"pending_safety_checks": [], **({"actions": actions} if actions else {}), **fields}


def function_call(name, **arguments):
    return {
        "type": "function_call",
        "call_id": f"call_{next(numbers)}",
        "name": name,
        "arguments": json.dumps(arguments),
    }


def response(*calls, words="Next.", **fields):
    thought = {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "Hmm."}]}
    text = {"type": "output_text", "text": words, "annotations": []}
    said = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [text]}
    output = [thought | {"encrypted_content": "sealed"}, said, *calls]
    usage = {"input_tokens": 100, "output_tokens": 7}
    return {"id": "resp_1", "object": "response", "status": "completed", "output": output, "usage": usage, **fields}


def completion(*actions, words="Next.", stop="stop", **fields):
    content = f"{words}\n```json\n{json.dumps(actions)}\n```" if actions else words
    said = {"role": "assistant", "content": content, "reasoning_content": "Hmm.", **fields}
    choice = {"index": 0, "finish_reason": stop, "message": said}
    return {"id": "chat_1", "choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}


def as_anthropic(action):
    match action:
        case {"type": "click", "x": x, "y": y}:
            calls = [use("left_click", coordinate=[x, y])]
        case {"type": "drag", "path": [start, *_, end]}:
            calls = [use("left_click_drag", start_coordinate=start, coordinate=end)]
        case {"type": "scroll", "x": x, "y": y, "dy": dy}:
            direction = "down" if dy > 0 else "up"
            calls = [use("scroll", coordinate=[x, y], scroll_direction=direction, scroll_amount=round(abs(dy) / 100))]
        case {"type": "type", "text": text} | {"type": "key", "keys": text}:
            calls = [use(action["type"], text=text)]
        case {"type": "wait", "seconds": seconds}:
            calls = [use("wait", duration=round(seconds))]
        case {"type": "system", "button": button}:
            calls = [tool_use("press_button", button=button)]
        case {"type": "finish", "status": status}:
            return message(tool_use("finish", status=status, message="All done."))
        case {"type": "finish" | "ask_user"}:
            return message(words="All done.")
    return message(*calls, use("screenshot"))


def as_openai(action):
    match action:
        case {"type": "click", "x": x, "y": y}:
            batch = [{"type": "click", "x": x, "y": y, "button": "left"}]
        case {"type": "drag", "path": path}:
            batch = [{"type": "drag", "path": [{"x": x, "y": y} for x, y in path]}]
        case {"type": "scroll", "x": x, "y": y, "dy": dy}:
            batch = [{"type": "scroll", "x": x, "y": y, "scroll_x": 0, "scroll_y": dy}]
        case {"type": "type", "text": text}:
            batch = [{"type": "type", "text": text}]
        case {"type": "key", "keys": keys}:
            batch = [{"type": "keypress", "keys": keys.upper().split("+")}]
        case {"type": "wait", "seconds": seconds}:
            batch = [{"type": "wait"}] * round(seconds)
        case {"type": "system", "button": button}:
            return response(function_call("press_button", button=button))
        case {"type": "finish", "status": status}:
            return response(function_call("finish", status=status, message="All done."))
        case {"type": "finish" | "ask_user"}:
            return response(words="All done.")
    return response(computer_call(*batch))


def as_chat(action):
    return completion(action | {"message": "All done."} if action["type"] == "finish" else action, words="All done.")


def as_earlier_anthropic(action):
    """The same reply, from a model that has one tool named `computer`."""
    reply = as_anthropic(action)
    for block in reply["content"]:
        if block.pop("toolset_name", None):
            block["input"]["action"], block["name"] = block["name"], "computer"
    return reply


def as_preview(action):
    """The same reply, from a model whose call has a single action."""
    reply = as_openai(action)
    *said, last = reply["output"]
    calls = [computer_call(action=each) for each in last.get("actions", [])]
    return reply | {"output": [*said, *(calls or [last])]}


def tool_calls(*calls):
    """A chat message's field of that name, from pairs of a name and its arguments."""
    return [
        {"id": f"call_{next(numbers)}", "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
        for name, given in calls
    ]


DIALECTS = {"anthropic": as_anthropic, "openai": as_openai, "chat": as_chat}
