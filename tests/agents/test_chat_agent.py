"""What `chat:` sends to an OpenAI-compatible server, and the shapes in which such servers answer."""

import json
import re
from pathlib import Path

import pytest
from ui_tars.action_parser import smart_resize

from tests.agents.table import CLICK, Table
from tests.scripted_model import completion, pictures, tool_calls

WRITTEN = json.dumps(CLICK)
LEFT_CLICK = {"action": "left_click", "coordinate": [500, 500]}
MIDDLE = {"type": "click", "x": 640, "y": 400}


@pytest.mark.parametrize(
    "fields",
    [
        {"content": "", "reasoning_content": f"I will click. {WRITTEN}"},
        {"content": None, "reasoning": WRITTEN},
        {"content": f"<think>{WRITTEN}</think>", "reasoning_content": None},
        {"content": [{"type": "text", "text": "I will click."}, {"type": "text", "text": WRITTEN}]},
        {"content": [{"type": "thinking", "thinking": '{"type": "finish"}'}, {"type": "text", "text": WRITTEN}]},
        {"content": None, "tool_calls": tool_calls(("click", {"x": 5, "y": 6}))},
        {"content": "", "tool_calls": tool_calls(("act", {"actions": [CLICK]}))},
        {"content": WRITTEN, "tool_calls": [], "reasoning": '{"type": "finish"}'},
    ],
)
def test_the_actions_are_found_wherever_the_server_put_them(model, fields):
    assert Table(model, "chat:m").turn(completion(**fields)) == [CLICK]


def test_qwens_call_is_the_same_as_text_or_as_tool_calls_and_is_recalled_as_text(model):
    table = Table(model, "chat:qwen3-vl:8b")
    as_text = (
        f"Action: Click.\n<tool_call>\n{json.dumps({'name': 'computer_use', 'arguments': LEFT_CLICK})}\n</tool_call>"
    )
    apart = completion(words="Action: Click.", stop="tool_calls", tool_calls=tool_calls(("computer_use", LEFT_CLICK)))
    assert [table.turn(reply) for reply in (completion(words=as_text), apart, apart)] == [[MIDDLE]] * 3
    assert [each["content"] for each in model.requests[-1]["messages"] if each["role"] == "assistant"] == [as_text] * 2


def test_qwens_pointer_is_remembered_between_turns(model):
    table = Table(model, "chat:qwen3-vl:8b")
    calls = [
        {"action": "scroll", "pixels": -5},
        {"action": "mouse_move", "coordinate": [250, 250]},
        {"action": "left_click"},
    ]
    turns = [table.turn(completion(tool_calls=tool_calls(("computer_use", each)))) for each in calls]
    assert (turns[0], turns[2]) == ([MIDDLE | {"type": "scroll", "dy": 400}], [{"type": "click", "x": 320, "y": 200}])


def test_ui_tars_sees_its_earlier_points_with_their_special_tokens(model):
    table = Table(model, "chat:UI-TARS-7B-SFT")
    for _ in range(2):
        assert table.turn(completion(words="Thought: Go.\nAction: click(start_box='(500,500)')")) == [MIDDLE]
    assert "start_box='<|box_start|>(500,500)<|box_end|>'" in model.requests[-1]["messages"][2]["content"]


@pytest.mark.parametrize("screen", ["browser", "phone", "tablet"])
@pytest.mark.parametrize("agent", ["UI-TARS-1.5-7B", "m,syntax=ui-tars"])
def test_a_model_that_points_in_pixels_gets_a_picture_that_its_server_will_not_resize(model, agent, screen):
    table = Table(model, f"chat:{agent}", screen)
    table.turn(completion(words="Action: wait()"))
    width, height = pictures(model.requests[0])[0].size
    assert smart_resize(height, width, max_pixels=1280 * 28 * 28) == (height, width)
    [corner] = table.turn(completion(words=f"Action: click(start_box='({width},{height})')"))
    assert (corner["x"] + 1, corner["y"] + 1) == (table.screens[screen]["width"], table.screens[screen]["height"])


@pytest.mark.parametrize("syntax", ["json", "ui-tars", "qwen"])
def test_the_system_message_has_the_task_and_a_way_to_ask(model, syntax):
    Table(model, f"chat:m,syntax={syntax}").turn(completion())
    system = model.requests[0]["messages"][0]["content"]
    assert "Pay the bill." in system
    assert "Ask the user instead when" in system
    assert ("call_user(" if syntax == "ui-tars" else '"ask_user"') in system


@pytest.mark.parametrize(("settings", "is_sent"), [("", True), (",constrain=false", False), (",syntax=qwen", False)])
def test_only_json_is_held_to_a_schema(model, settings, is_sent):
    Table(model, f"chat:m{settings}").turn(completion())
    assert ("response_format" in model.requests[0]) == is_sent


def test_a_server_that_refuses_schemas_is_not_sent_another(model):
    table = Table(model, "chat:m")
    assert table.turn((400, "response_format is not supported."), completion(CLICK)) == [CLICK]
    table.policy = table.agent("Pay another bill.")
    table.turn(completion(CLICK))
    assert ["response_format" in request for request in model.requests] == [True, False, False]


@pytest.mark.parametrize(
    "complaint",
    [
        "This model's maximum context length is 4096 tokens.",
        "request (1100 tokens) exceeds the available context size (1024 tokens)",
        {"detail": "The prompt has 1005 tokens, but the model takes at most 1000 (`--max-model-len`)."},
    ],
)
def test_a_full_context_drops_the_oldest_turns_and_play_goes_on(model, complaint):
    table = Table(model, "chat:m")
    for number in range(6):
        table.turn(completion(CLICK, words=f"Turn {number}."))
    assert table.turn((400, complaint), (400, complaint), completion(CLICK)) == [CLICK]
    assert re.findall(r"Turn (\d)\.", table.told) == ["5"]
    assert "Pay the bill." in table.told


def test_the_history_is_kept_to_its_setting_by_dropping_half_at_once(model):
    table = Table(model, "chat:m,turns=4")
    for number in range(9):
        table.turn(completion(CLICK, words=f"Turn {number}."))
    kept = ["".join(re.findall(r"Turn (\d)\.", json.dumps(request))) for request in model.requests]
    assert kept == ["", "0", "01", "012", "0123", "34", "345", "3456", "67"]
    assert "Pay the bill." in table.told


def test_the_manuals_own_syntax_plays(model, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/open-models.md").read_text()
    (tmp_path / "tapping.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    table = Table(model, f"chat:unknown,syntax={tmp_path}/tapping.py:Taps")
    assert table.agent.summary.endswith("tapping.py:Taps,coordinates=grid")
    assert table.turn(completion(words="TAP 500 500")) == [MIDDLE]
    assert table.turn(completion(words="DONE")) == [{"type": "finish"}]
    assert "Pay the bill." in model.requests[0]["messages"][0]["content"]
