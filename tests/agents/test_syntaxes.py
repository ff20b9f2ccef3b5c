"""Each syntax's parser and writer, and the choice among them."""

import ast
import json
from typing import get_args

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ui_tars.action_parser import parse_action_to_structure_output

from pesterbox import PesterboxError, actions
from pesterbox.agents.replies import MALFORMED, explain, validated
from pesterbox.agents.syntaxes import View
from pesterbox.agents.syntaxes.choosing import SYNTAXES, choose
from pesterbox.keys import parse_chord

WEB = View(["browser"], 1000, 800, pointer=(30, 40), briefing="")
PHONE = View(["phone"], 1000, 800, pointer=(30, 40), briefing="")
CLICK = {"type": "click", "x": 200, "y": 440}
SCROLL = CLICK | {"type": "scroll"}
DRAG = {"type": "drag", "path": [[200, 440], [5, 6]]}
HOME = {"type": "system", "button": "home", "screen": "phone"}


def parsed(syntax, reply, view=WEB):
    return validated(SYNTAXES[syntax].parse(reply, view))


def typing(text):
    return {"type": "type", "text": text}


def key(keys):
    return {"type": "key", "keys": keys}


def call(action, tool="computer_use", **arguments):
    return f"<tool_call>\n{json.dumps({'name': tool, 'arguments': {'action': action, **arguments}})}\n</tool_call>"


@pytest.mark.parametrize(
    ("name", "syntax", "coordinates", "patch_size"),
    [
        ("ByteDance-Seed/UI-TARS-1.5-7B", "ui-tars", "pixels", 28),
        ("ui_tars_1_5_7b.Q4_K_M.gguf", "ui-tars", "pixels", 28),
        ("ByteDance-Seed/UI-TARS-2B-SFT", "ui-tars", "grid", 1),
        ("bytedance-research/UI-TARS-72B-DPO", "ui-tars", "grid", 1),
        ("Qwen/Qwen2.5-VL-7B-Instruct", "qwen", "pixels", 28),
        ("qwen2.5vl:3b", "qwen", "pixels", 28),
        ("/models/Qwen3-VL-30B-A3B-Thinking/checkpoint-40", "qwen", "grid", 1),
    ],
)
def test_a_models_name_chooses_its_syntax_and_coordinates(name, syntax, coordinates, patch_size):
    choice = choose(name, None, None)
    assert (choice.name, choice.coordinates, choice.patch_size) == (syntax, coordinates, patch_size)
    in_json = choose(name, "json", None)
    assert (in_json.name, in_json.coordinates, in_json.patch_size) == ("json", coordinates, patch_size)
    assert choose(name, None, "grid").coordinates == "grid"


@pytest.mark.parametrize("syntax", [None, *SYNTAXES])
@pytest.mark.parametrize("name", ["my-model", "ui-tars:7b", "doubao-1-5-ui-tars-250428", "qwen3-vl-from-qwen2.5-vl"])
def test_coordinates_are_never_guessed(name, syntax):
    with pytest.raises(PesterboxError, match=",coordinates=pixels"):
        choose(name, syntax, None)


UI_TARS = [
    ("click(start_box='(200,440)')", CLICK),
    ("click(point='<point>200 440</point>')", CLICK),
    ("click(start_box='(100,400,300,480)')", CLICK),
    ("left_double(start_box='(200,440)')", CLICK | {"count": 2}),
    ("right_single(start_box='(200, 440)')", CLICK | {"button": "right"}),
    ("long_press(start_box='(200,440)', time='')", CLICK | {"hold_ms": 800}),
    ("drag(start_point='<point>200 440</point>', end_point='<point>5 6</point>')", DRAG),
    ("scroll(start_box='(200,440)', end_box='(5,6)')", DRAG),
    ("scroll(start_box='(200,440)', direction='down')", SCROLL | {"dy": 400}),
    ("scroll(direction='left')", {"type": "scroll", "x": 30, "y": 40, "dx": -500}),
    ("hotkey(key='ctrl shift t')", key("ctrl+shift+t")),
    ("type(content='Zoë\\n')", typing("Zoë\n")),
    ("type(content='it's 5 (five)')", typing("it's 5 (five)")),
    ("wait()", {"type": "wait", "seconds": 5}),
    ("press_home()", HOME),
    ("finished(content='It is 63.')", {"type": "finish", "message": "It is 63."}),
    ("finished(content='Shut.', status='infeasible')", {"type": "finish", "status": "infeasible", "message": "Shut."}),
    ("finished()", {"type": "finish", "message": "Go on."}),
    ("call_user()", {"type": "ask_user", "message": "Go on."}),
]


@pytest.mark.parametrize(("written", "action"), UI_TARS)
def test_ui_tars_is_read_as_its_publisher_reads_it(written, action):
    reply = f"Thought: Go on.\nAction: {written}"
    [ours] = parsed("ui-tars", reply, PHONE)
    assert [ours] == validated([action])
    assert_the_publisher_agrees(reply, ours)


def assert_the_publisher_agrees(reply, ours):
    [theirs] = parse_action_to_structure_output(reply, 1000, 800, 1000, model_type="qwen2vl")
    inputs = theirs["action_inputs"]
    boxes = [ast.literal_eval(inputs[name]) for name in ("start_box", "end_box") if name in inputs]
    points = [(round(500 * (left + right)), round(500 * (top + bottom))) for left, top, right, bottom in boxes]
    if isinstance(ours, actions.Drag):
        assert points == ours.path
    elif isinstance(ours, actions.PointAction):
        assert (points or [PHONE.pointer]) == [(ours.x, ours.y)]
    elif isinstance(ours, actions.Type):
        assert inputs["content"] == ours.text
    elif isinstance(ours, actions.Key):
        assert inputs["key"].split() == ours.keys.split("+")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Action: click(start_box='<|box_start|>(200,440)<|box_end|>')", [CLICK]),
        ('```\nThought: Go.\nAction: click(start_box="[100, 400, 300, 480]")\n```', [CLICK]),
        ("Action: type(content='one\ntwo')", [typing("one\ntwo")]),
        ("click(start_box=(200,440))", [CLICK]),
        ("Action: click(start_box='(200,440)'", [CLICK]),
        ("Action: wait()\nNo, rather:\nAction: click(start_box='(200,440)')\r\n", [CLICK]),
        ("Action: click(start_box='(200,440)')\n\ntype(content='Action: wait()')", [CLICK, typing("Action: wait()")]),
        (r"Action: type(content='C:\Users \"a\" \'b\' \\n')", [typing("C:\\Users \"a\" 'b' \\n")]),
        ("Action: hotkey(key='page down')\nhotkey(key='ctrl + l')", [key("pagedown"), key("ctrl+l")]),
        ("Thought: I should click(start_box='(200,440)') later.", []),
    ],
)
def test_ui_tars_is_read_as_models_write_it(reply, expected):
    assert parsed("ui-tars", reply) == validated(expected)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"Action: Click it.\n{call('left_click', coordinate=[200, 440])}", [CLICK]),
        (call("triple_click", coordinate=[200, 440]), [CLICK | {"count": 3}]),
        (call("right_click"), [{"type": "click", "x": 30, "y": 40, "button": "right"}]),
        (
            call("mouse_move", coordinate=[200, 440]) + call("left_click_drag", coordinate=[5, 6]),
            [CLICK | {"type": "move"}, DRAG],
        ),
        (call("left_click_drag", coordinate=[200, 440], coordinate2=[5, 6]), [DRAG]),
        (call("scroll", coordinate=[200, 440], pixels=300), [SCROLL | {"dy": -300}]),
        (call("scroll", coordinate=[200, 440], pixels=-3), [SCROLL | {"dy": 300}]),
        (call("hscroll", coordinate=[200, 440], pixels=300), [SCROLL | {"dx": 300}]),
        (call("key", keys=["ctrl", "a"]), [key("ctrl+a")]),
        (call("type", text="</tool_call> {"), [typing("</tool_call> {")]),
        (call("wait", time=2), [{"type": "wait", "seconds": 2}]),
        (call("answer", text="63"), [{"type": "finish", "message": "63"}]),
        (
            f"Action: It is sold out.\n{call('terminate', status='failure')}",
            [{"type": "finish", "status": "infeasible", "message": "It is sold out."}],
        ),
        (call("terminate", status="success"), [{"type": "finish"}]),
        (call("click", "mobile_use", coordinate=[200, 440]), [CLICK]),
        (call("long_press", "mobile_use", coordinate=[200, 440], time=2), [CLICK | {"hold_ms": 2000}]),
        (call("swipe", "mobile_use", coordinate=[200, 440], coordinate2=[5, 6]), [DRAG]),
        (call("system_button", "mobile_use", button="Home"), [HOME]),
        (call("system_button", "mobile_use", button="Menu"), [HOME | {"button": "recents"}]),
        (call("system_button", "mobile_use", button="Enter"), [key("enter")]),
        (call("key", "mobile_use", text="KEYCODE_DEL"), [key("Backspace")]),
        (call("click", coordinate=[200, 440]).removesuffix("</tool_call>"), [CLICK]),
        (call("click", coordinate=[200, 440]).replace("<tool_call>", "addCriterion"), [CLICK]),
        (
            '{"name": "ask_user", "arguments": "{\\"message\\": \\"Which?\\"}"}',
            [{"type": "ask_user", "message": "Which?"}],
        ),
        ("The image is a web page.", []),
    ],
)
def test_qwen_is_read_as_models_write_it(reply, expected):
    assert parsed("qwen", reply, PHONE) == validated(expected)


@pytest.mark.parametrize(
    ("syntax", "reply", "complaint"),
    [
        ("ui-tars", "Action: click()", "'start_box' is missing"),
        ("ui-tars", "Action: drag(start_box='(1,2)')", "'end_box' is missing"),
        ("ui-tars", "Action: click(start_box='the button')", "is not a point"),
        ("ui-tars", "Action: click(200, 440)", "can't be read"),
        ("ui-tars", "Action: type(content='never closed", "can't be read"),
        ("ui-tars", "Action: open_app(app_name='Settings')", "tap the app"),
        ("ui-tars", "Action: __import__(name='os')", "there is no action"),
        ("qwen", call("open", "mobile_use", text="Settings"), "tap the app"),
        ("qwen", call("click", "mobile_use"), "'coordinate' is missing"),
        ("qwen", call("left_click", coordinate=[1]), "is not a coordinate"),
        ("qwen", call("terminate", status="failed"), "must be success or failure"),
        ("ui-tars", "Action: finished(status='failed')", "'done' or 'infeasible'"),
        ("qwen", call("click", "browser"), "there is no tool 'browser'"),
        ("qwen", '<tool_call>\n{"name": "computer_use", "argu', "can't be read"),
        ("qwen", "<tool_call>left_click</tool_call>", "holds one JSON object"),
    ],
)
def test_a_broken_action_names_its_cause(syntax, reply, complaint):
    with pytest.raises(MALFORMED) as raised:
        parsed(syntax, reply)
    assert complaint in explain(raised.value)


texts = st.text(
    st.sampled_from("ab \n\t\\'\"(){}[]<>=,:`é😀") | st.characters(codec="utf-8", min_codepoint=1), min_size=1
)
spots = {"x": st.integers(0, 999), "y": st.integers(0, 799)}
paths = st.lists(st.tuples(*spots.values()), min_size=2, max_size=2)
anywhere = [
    st.builds(actions.Click, **spots),
    st.builds(actions.Scroll, **spots, dy=st.sampled_from([-400, -7, 400, 1234])),
    st.builds(actions.Scroll, **spots, dx=st.sampled_from([-500, 37, 500])),
    st.builds(actions.Type, text=texts),
    st.builds(actions.Wait, seconds=st.sampled_from([0, 0.5, 2, 5, 120])),
    st.builds(actions.ReadFile, path=st.just("Downloads/a b.txt")),
    st.builds(actions.WriteFile, path=st.just("answer.txt"), text=texts),
    st.builds(actions.AskUser, message=texts),
    st.builds(actions.Finish, message=texts, status=st.sampled_from(["done", "infeasible"])),
]
with_mouse = [
    st.builds(actions.Click, **spots, count=st.just(2)),
    st.builds(actions.Click, **spots, button=st.just("right")),
    st.builds(actions.Move, **spots),
]
with_touch = [
    st.builds(actions.Click, **spots, hold_ms=st.just(800)),
    st.builds(actions.Drag, path=paths, hold_ms=st.sampled_from([0, 800])),
    st.builds(actions.Pinch, **spots, scale=st.sampled_from([0.5, 2])),
    st.builds(actions.System, button=st.sampled_from(["back", "home", "recents"]), screen=st.just("phone")),
]


def without_screens(listed):
    return [action.model_dump(exclude={"screen"}) for action in listed]


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize(("view", "own"), [(WEB, with_mouse), (PHONE, with_touch)], ids=["web", "phone"])
@given(data=st.data())
def test_what_is_written_is_read_back(syntax, view, own, data):
    listed = data.draw(st.lists(st.one_of(*anywhere, *own), min_size=1, max_size=3))
    reply = SYNTAXES[syntax].write("Go on.", listed, view)
    assert without_screens(parsed(syntax, reply, view)) == without_screens(listed)


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("chord", ["ctrl+a", "A", "cmd+shift+Page_Down", "ctrl++", "space", "Escape", "alt+Left", "é"])
def test_a_written_chord_is_read_back(syntax, chord):
    [action] = parsed(syntax, SYNTAXES[syntax].write("Go on.", [actions.Key(keys=chord)], WEB))
    assert parse_chord(action.keys) == parse_chord(chord)


@pytest.mark.parametrize(
    "action", [CLICK, DRAG, SCROLL | {"dy": 400}, SCROLL | {"dy": -37}, key("ctrl+a"), typing("it's\n")]
)
def test_ui_tars_is_written_so_that_its_publisher_reads_it(action):
    [ours] = validated([action])
    assert_the_publisher_agrees(SYNTAXES["ui-tars"].write("Go on.", [ours], WEB), ours)


@pytest.mark.parametrize("syntax", ["ui-tars", "qwen"])
def test_a_native_writer_uses_the_address_bar_and_refuses_what_it_cannot_express(syntax):
    reply = SYNTAXES[syntax].write("Go on.", [actions.Navigate(url="shop.local"), actions.System(button="back")], WEB)
    assert parsed(syntax, reply) == validated([key("ctrl+l"), typing("shop.local\n"), key("alt+left")])
    with pytest.raises(ValueError, match="can't express"):
        SYNTAXES[syntax].write("Go on.", [actions.Click(x=1, y=2, modifiers=["ctrl"])], WEB)


@pytest.mark.parametrize(
    ("view", "action", "is_allowed"),
    [
        (WEB, CLICK | {"modifiers": ["ctrl"], "count": 2}, True),
        (WEB, CLICK | {"y": 801}, False),
        (WEB, {"type": "click", "x": 1}, False),
        (WEB, {"type": "navigate", "url": "shop.local"}, True),
        (PHONE, {"type": "navigate", "url": "shop.local"}, False),
        (PHONE, {"type": "system", "button": "recents"}, True),
        (WEB, {"type": "system", "button": "recents"}, False),
    ],
)
def test_the_schema_allows_what_the_screen_takes(view, action, is_allowed):
    validator = jsonschema.Draft202012Validator(SYNTAXES["json"].schema(view))
    assert validator.is_valid({"thought": "Go on.", "actions": [action]}) == is_allowed


def test_the_schema_has_every_action_with_all_its_fields():
    both = View(["browser", "phone"], 1000, 800, (0, 0), "")
    schemas = SYNTAXES["json"].schema(both)["properties"]["actions"]["items"]["anyOf"]
    models = get_args(get_args(actions.Action)[0])
    assert {each["properties"]["type"]["enum"][0]: set(each["properties"]) for each in schemas} == {
        model.model_fields["type"].default: set(model.model_fields) - {"screen"} for model in models
    }
