"""What is particular to Anthropic's and OpenAI's APIs: their actions, tools and settings."""

from typing import get_args

import pytest
from anthropic.types import ComputerMemberName
from openai.types.responses.computer_action import ComputerAction
from PIL import Image

from pesterbox.agents.canvas import encode
from tests.agents.table import CLICK, ONE_SECOND, SHOTS, SIZES, Table
from tests.scripted_model import (
    as_earlier_anthropic,
    as_preview,
    computer_call,
    function_call,
    message,
    pictures,
    response,
    tool_use,
    use,
)

ANTHROPIC_ACTIONS = [
    (use("left_click", coordinate=[5, 6], text="ctrl+shift"), [CLICK | {"modifiers": ["Control", "Shift"]}]),
    (use("right_click"), [CLICK | {"button": "right"}]),
    (use("middle_click"), [CLICK | {"button": "middle"}]),
    (use("double_click"), [CLICK | {"count": 2}]),
    (use("triple_click"), [CLICK | {"count": 3}]),
    (use("left_mouse_down"), [{"type": "pointer_down", "x": 5, "y": 6}]),
    (use("mouse_move", coordinate=[7, 8]), [{"type": "move", "x": 7, "y": 8}]),
    (use("left_mouse_up"), [{"type": "pointer_up", "x": 7, "y": 8}]),
    (use("left_click_drag", start_coordinate=[1, 2], coordinate=[3, 4]), [{"type": "drag", "path": [[1, 2], [3, 4]]}]),
    (use("scroll", scroll_direction="up", scroll_amount=3), [{"type": "scroll", "x": 3, "y": 4, "dy": -300}]),
    (use("scroll", scroll_direction="left", scroll_amount=1), [{"type": "scroll", "x": 3, "y": 4, "dx": -100}]),
    (
        use("scroll", scroll_direction="down", scroll_amount=2, text="shift"),
        [{"type": "scroll", "x": 3, "y": 4, "dx": 200}],
    ),
    (use("type", text="Zoë\n"), [{"type": "type", "text": "Zoë\n"}]),
    (use("key", text="Page_Down", repeat=2), [{"type": "key", "keys": "Page_Down"}] * 2),
    (use("hold_key", text="a", duration=3), [{"type": "key", "keys": "a"}, {"type": "wait", "seconds": 2}]),
    (use("wait", duration=9), [{"type": "wait", "seconds": 9}]),
    (use("cursor_position"), ONE_SECOND),
    (use("zoom", region=[0, 0, 100, 100]), ONE_SECOND),
    (use("screenshot"), ONE_SECOND),
]
OPENAI_ACTIONS = [
    (CLICK | {"button": "wheel", "keys": ["CTRL"]}, CLICK | {"button": "middle", "modifiers": ["Control"]}),
    (CLICK | {"button": "right", "keys": None}, CLICK | {"button": "right"}),
    (CLICK | {"button": "back"}, {"type": "system", "button": "back"}),
    (CLICK | {"button": "forward"}, {"type": "system", "button": "forward"}),
    (CLICK | {"type": "double_click"}, CLICK | {"count": 2}),
    (CLICK | {"type": "move"}, CLICK | {"type": "move"}),
    ({"type": "drag", "path": [{"x": 1, "y": 2}, {"x": 3, "y": 4}]}, {"type": "drag", "path": [[1, 2], [3, 4]]}),
    (CLICK | {"type": "scroll", "scroll_x": -1, "scroll_y": 9}, CLICK | {"type": "scroll", "dx": -1, "dy": 9}),
    ({"type": "keypress", "keys": ["CTRL", "A"]}, {"type": "key", "keys": "ctrl+a"}),
    ({"type": "type", "text": "Zoë"}, {"type": "type", "text": "Zoë"}),
    ({"type": "wait"}, *ONE_SECOND),
    ({"type": "screenshot"}, *ONE_SECOND),
]


def test_every_action_in_anthropics_sdk_is_mapped(model):
    assert {call["name"] for call, _ in ANTHROPIC_ACTIONS} == set(get_args(ComputerMemberName))
    table = Table(model, "anthropic:m")
    for call, expected in ANTHROPIC_ACTIONS:
        assert table.turn(message(call)) == expected, call
    assert "X=3,Y=4" in table.told
    assert '"is_error": true' not in table.told
    assert (800, 800) in [picture.size for picture in pictures(model.requests[-1])]  # the zoom


def test_every_action_in_openais_sdk_is_mapped(model):
    kinds = {get_args(kind.model_fields["type"].annotation)[0] for kind in get_args(get_args(ComputerAction)[0])}
    assert {given["type"] for given, _ in OPENAI_ACTIONS} == kinds
    table = Table(model, "openai:m")
    for given, expected in OPENAI_ACTIONS:
        assert table.turn(response(computer_call(given))) == [expected], given
    assert table.turn(response(computer_call(action=CLICK | {"button": "left"}))) == [CLICK]
    assert table.turn(response(computer_call(CLICK, {"type": "screenshot"}))) == [CLICK]
    assert "Invalid" not in table.told
    assert '"encrypted_content": "sealed"' in table.told


@pytest.mark.parametrize(
    ("vendor", "reply", "call"), [("anthropic", message, tool_use), ("openai", response, function_call)]
)
def test_tools_add_files_buttons_and_gestures(model, vendor, reply, call):
    table = Table(model, f"{vendor}:m", "phone")
    hold = {"path": [[1, 2], [3, 4]], "hold_ms": 800}
    assert table.turn(reply(call("hold_and_drag", **hold), call("pinch", x=5, y=6, scale=2))) == [
        {"type": "drag", **hold},
        {"type": "pinch", "x": 5, "y": 6, "scale": 2},
    ]
    assert table.turn(reply(call("write_file", path="a", text="b"), call("read_file", path="card.txt"))) == [
        {"type": "write_file", "path": "a", "text": "b"},
        {"type": "read_file", "path": "card.txt"},
    ]
    table.turn(reply(), results=[{"type": "write_file"}, {"type": "read_file", "text": "Card 4242"}])
    assert "Card 4242" in table.told
    both = Table(model, f"{vendor}:m", "browser", "phone")
    assert both.turn(reply(call("press_button", button="home"))) == [{"type": "system", "button": "home"}]
    assert both.targets == ["phone"]


@pytest.mark.parametrize(
    ("vendor", "reply", "call"), [("anthropic", message, tool_use), ("openai", response, function_call)]
)
def test_a_vendors_model_is_offered_ask_user_and_told_when_to_use_it(model, vendor, reply, call):
    table = Table(model, f"{vendor}:m")
    assert table.turn(reply(call("ask_user", message="Which?"))) == [{"type": "ask_user", "message": "Which?"}]
    assert "ask_user" in [tool.get("name") for tool in model.requests[0]["tools"]]
    assert "Ask the user instead when" in table.told


@pytest.mark.parametrize("tool", ["computer", "computer_use_preview"])
@pytest.mark.parametrize(
    "call",
    [
        function_call("press_button", button="home"),
        function_call("pinch", x=5, y=6, scale=2),
        function_call("hold_and_drag", path=[[1, 2], [3, 4]], hold_ms=800),
    ],
)
def test_openai_sees_the_screen_after_one_of_our_tools(model, tool, call):
    table = Table(model, f"openai:m,tool={tool}", "phone")
    table.turn(response(call))
    table.screens = {"phone": SHOTS["phone"] | {"image": encode(Image.new("RGB", SIZES["phone"], "yellow"))}}
    table.turn(response())
    assert [each.getpixel((0, 0)) for each in pictures(model.requests[-1])] == [(0, 0, 255), (255, 255, 0)]


@pytest.mark.parametrize(
    ("agent", "thinking", "effort"),
    [
        ("m", "adaptive", None),
        ("m,effort=low", "adaptive", {"effort": "low"}),
        ("m,effort=none", "disabled", None),
        ("claude-haiku-4-5,effort=low", None, {"effort": "low"}),
    ],
)
def test_anthropics_thinking_is_what_the_agents_name_says(model, agent, thinking, effort):
    Table(model, f"anthropic:{agent}").turn(message())
    [request] = model.requests
    assert (request.get("thinking", {}).get("type"), request.get("output_config")) == (thinking, effort)


@pytest.mark.parametrize(
    ("agent", "tool", "beta"),
    [
        ("claude-sonnet-4-6", "computer_20251124", "computer-use-2025-11-24"),
        ("m,tool=computer_20251124", "computer_20251124", "computer-use-2025-11-24"),
        ("claude-haiku-4-5-20251001", "computer_20250124", "computer-use-2025-01-24"),
    ],
)
def test_an_earlier_anthropic_model_gets_its_own_tool(model, agent, tool, beta):
    table = Table(model, f"anthropic:{agent}", "desktop")
    for _ in range(2):
        assert table.turn(as_earlier_anthropic({"type": "key", "keys": "Tab"})) == [{"type": "key", "keys": "Tab"}]
    declared, shown = model.requests[-1]["tools"][0], pictures(model.requests[-1])[-1]
    assert (declared["type"], declared["display_width_px"], declared["display_height_px"]) == (tool, *shown.size)
    assert (model.headers[-1]["anthropic-beta"], table.agent.summary.endswith(f"tool={tool}")) == (beta, True)


def test_openais_preview_model_gets_its_own_tool_and_keeps_its_task_when_truncated(model):
    assert Table(model, "openai:computer-use-preview").turn(as_preview(CLICK)) == [CLICK]
    [request] = model.requests
    size = {"display_width": 1280, "display_height": 800}
    assert request["tools"][0] == {"type": "computer_use_preview", "environment": "browser", **size}
    assert "Pay the bill." in request["instructions"]


def test_a_safety_check_is_acknowledged_and_noted(model):
    table, check = Table(model, "openai:m"), {"id": "sc_1", "code": "malicious_instructions", "message": "Odd page."}
    table.turn(response(computer_call(CLICK, pending_safety_checks=[check])))
    assert "Odd page." in table.decision.reasoning
    table.turn(response())
    assert model.requests[-1]["input"][-1]["acknowledged_safety_checks"] == [check]
