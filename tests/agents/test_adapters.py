"""What the adapters do alike, with the real SDKs against a scripted model."""

import sys

import pytest

from pesterbox import PesterboxError
from pesterbox.agents.models import model_agent
from tests.agents.table import CLICK, ONE_SECOND, SIZES, Table, every_vendor
from tests.scripted_model import (
    DIALECTS,
    completion,
    computer_call,
    function_call,
    message,
    pictures,
    response,
    tool_calls,
    tool_use,
    use,
)


@pytest.mark.parametrize(
    "words",
    [
        '{"type": "click", "x": 5, "y": 6}',
        'I see [a button].\n[{"type": "click", "x": 5.2, "y": 6}] That is all.',
        '<think>Maybe {"type": "finish"}?</think>{"actions": [{"type": "click", "x": 5, "y": 6}]}',
        'Not\n```json\n[{"type": "finish"}]\n```\nbut\n```\n[{"type": "click", "x": 5, "y": 6}]\n```',
        '```json [{"type": "click", "x": 5, "y": 6}, {"type": "screenshot"}]``` Done.',
        '{"type": "finish"} is too soon.\n```json\n[{"type": "click", "x": 5, "y": 6}]\n```',
        '{"thought": "Not ```[{\\"type\\": \\"finish\\"}]```", "actions": [{"type": "click", "x": 5, "y": 6}]}',
    ],
)
def test_a_chat_models_json_is_found(model, words):
    assert Table(model, "chat:m").turn(completion(words=words)) == [CLICK]


@every_vendor
def test_reasoning_and_tokens_are_kept_and_the_last_words_finish(model, vendor):
    table = Table(model, f"{vendor}:some/model:8b{',coordinates=grid' * (vendor == 'chat')}")
    assert table.turn(DIALECTS[vendor]({"type": "finish"})) == [{"type": "finish", "message": "All done."}]
    assert table.decision.reasoning.startswith("Hmm.\n\nAll done.")
    assert table.decision.notes == {"reasoning": table.decision.reasoning, "input_tokens": 100, "output_tokens": 7}
    assert model.requests[0]["model"] == "some/model:8b"
    assert "Pay the bill." in table.told


@every_vendor
@pytest.mark.parametrize("screen", ["tablet", "desktop"])
def test_a_large_screen_is_shrunk_and_its_coordinates_grow_back(model, vendor, screen):
    table = Table(model, f"{vendor}:m", screen)
    table.turn(DIALECTS[vendor](CLICK))
    [(width, height)] = [picture.size for picture in pictures(model.requests[0])]
    assert 1_100_000 < width * height <= 1_150_000
    [scroll] = table.turn(DIALECTS[vendor]({"type": "scroll", "x": width // 2, "y": height // 4, "dy": 400}))
    real_width, real_height = SIZES[screen]
    expected = [real_width / 2, real_height / 4, 400 * real_height / height]
    assert [scroll["x"], scroll["y"], scroll["dy"]] == pytest.approx(expected, abs=2)
    assert table.targets == [screen]


def test_the_grid_covers_the_whole_screen(model):
    table = Table(model, "chat:m,coordinates=grid", "phone")
    drag = {"type": "drag", "path": [[0, 0], [500, 500], [1000, 1000]]}
    assert table.turn(completion(drag)) == [{"type": "drag", "path": [[0, 0], [309, 687], [617, 1373]]}]
    assert "(1000, 1000) at its bottom right" in table.told


@every_vendor
def test_two_screens_are_one_picture_and_keys_follow_the_pointer(model, vendor):
    table, say = Table(model, f"{vendor}:m", "browser", "phone"), DIALECTS[vendor]
    table.turn(say({"type": "type", "text": "a"}))
    assert table.targets == ["browser"]
    [picture] = pictures(model.requests[0])
    blue = [x for x in range(picture.width) if picture.getpixel((x, 0)) == (0, 0, 255)]
    assert picture.getpixel((0, 0)) == (255, 0, 0)
    assert f"the phone from x={blue[0]} to x={picture.width}" in table.told
    [tap] = table.turn(say({"type": "click", "x": blue[len(blue) // 2], "y": picture.height // 2}))
    assert (table.targets, [tap["x"], tap["y"]]) == (["phone"], pytest.approx([309, 687], abs=2))
    table.turn(say({"type": "type", "text": "a"}))
    assert table.targets == ["phone"]
    table.turn(say(CLICK))
    table.turn(say({"type": "type", "text": "a"}), results=[{"type": "click", "status": "skipped"}])
    assert table.targets == ["phone"]


@every_vendor
def test_old_screenshots_are_trimmed_in_batches(model, vendor):
    table = Table(model, f"{vendor}:m,screenshots=4")
    for _ in range(9):
        table.turn(DIALECTS[vendor](CLICK))
    counts = [[picture.size for picture in pictures(request)].count((1280, 800)) for request in model.requests]
    assert counts == [1, 2, 3, 4, 2, 3, 4, 2, 3]
    assert "Pay the bill." in table.told


@pytest.mark.parametrize(
    ("vendor", "reply", "complaint"),
    [
        ("anthropic", message(use("type", text="a"), use("left_click", coordinate=[5000, 1])), "off the picture"),
        ("anthropic", message(use("teleport")), "no action 'teleport'"),
        ("anthropic", message(tool_use("pinch", x=1, y=1, scale=2)), "no tool 'pinch'"),
        ("anthropic", message(use("key", text="Hyperspace")), "unknown key 'Hyperspace'"),
        ("anthropic", message(use("key", text="a", repeat=10**9)), "repeat must be"),
        ("anthropic", message(use("type")), "'text' is missing"),
        ("anthropic", message(use("zoom", region=[9, 9, 1, 1])), "the region must be"),
        ("anthropic", message(use("type", text="half a sent"), stop="max_tokens"), "length limit"),
        ("anthropic", message(stop="max_tokens"), "length limit"),
        ("openai", response(computer_call({"type": "teleport"})), "no action 'teleport'"),
        ("openai", response(computer_call(CLICK | {"type": "scroll", "keys": ["CTRL"]})), "only shift"),
        ("openai", response(function_call("read_file") | {"arguments": "{"}), "Expecting property name"),
        ("openai", response(status="incomplete"), "length limit"),
        ("chat", completion(words="{'type': 'click'}"), "the JSON can't be read"),
        ("chat", completion(words="```json\n[]\n```"), "no action in it"),
        ("chat", completion(words="The image is a web page for Brightwell Energy Ltd."), "no action in it"),
        ("chat", completion(words="Action: click(start_box='(200,440)')"), "no action in it"),
        ("chat", completion(words=None, reasoning_content=None), "no action in it"),
        ("chat", completion(words="", tool_calls=tool_calls(("computer_use", {}))), "unknown action 'computer_use'"),
        ("anthropic", message(words=""), "no action in it"),
        ("anthropic", message(stop="pause_turn"), "no action in it"),
        ("openai", response() | {"output": response()["output"][:1]}, "no action in it"),
        ("openai", response() | {"output": [response()["output"][1] | {"phase": "commentary"}]}, "no action in it"),
        ("openai", response() | {"output": []}, "no action in it"),
        ("chat", completion({"type": "click", "x": 1}), "y: Field required"),
        ("chat", completion({"type": "type", "text": "\0"}, words="\0"), "NUL"),
        ("chat", completion(words="I will", stop="length"), "length limit"),
    ],
)
def test_a_bad_turn_costs_a_step_and_the_model_hears_why(model, vendor, reply, complaint):
    table = Table(model, f"{vendor}:m")
    assert table.turn(reply) == ONE_SECOND
    assert "\0" not in table.decision.reasoning
    assert complaint in table.decision.invalid
    assert table.turn(DIALECTS[vendor](CLICK)) == [CLICK]
    assert complaint in table.told
    assert not table.decision.invalid


@every_vendor
@pytest.mark.parametrize(
    ("result", "report"),
    [
        ({"type": "wait", "status": "skipped"}, "Not run in full"),
        ({"type": "wait", "status": "interrupted"}, "ended early"),
        ({"type": "wait", "status": "failed", "error": "No such file."}, "No such file."),
        ({"type": "invalid", "status": "failed", "error": "It has no recents."}, "It has no recents."),
    ],
)
def test_the_model_hears_what_did_not_run(model, vendor, result, report):
    table = Table(model, f"{vendor}:m")
    table.turn(DIALECTS[vendor](ONE_SECOND[0]))
    table.turn(DIALECTS[vendor](CLICK), results=[result])
    assert report in table.told


def test_openais_key_goes_to_no_other_server(model, monkeypatch):
    elsewhere = f"chat:m,base_url={model.url}/v1"
    Table(model, "chat:m").turn(completion())
    Table(model, elsewhere).turn(completion())
    monkeypatch.setenv("CHAT_API_KEY", "own-key")
    Table(model, elsewhere).turn(completion())
    assert [each["Authorization"] for each in model.headers] == ["Bearer openai-key", "Bearer none", "Bearer own-key"]


@pytest.mark.parametrize(
    ("agent", "unset", "advice"),
    [
        ("anthropic:m", "ANTHROPIC_API_KEY", "Set ANTHROPIC_API_KEY"),
        ("openai:m", "OPENAI_API_KEY", "Set OPENAI_API_KEY"),
        ("chat:m", "OPENAI_BASE_URL", "needs its server's address"),
        ("openai:", None, "names no model"),
        ("chat:m,grid", None, "grid: unknown field. Its settings: base_url"),
        ("chat:m", None, "Add ,coordinates=pixels if .* or ,coordinates=grid if"),
        ("chat:m,coordinates=grid,syntax=tars", None, "Unknown syntax 'tars'. Use ui-tars, qwen, json, or"),
        ("chat:m,syntax=absent:Mine", None, "Unknown syntax 'absent:Mine': there is no module absent"),
        ("chat:m,syntax=json:loads", None, "must be a subclass of"),
        ("chat:m,syntax=pesterbox.agents.syntaxes:Syntax", None, "can't be made: .*parse"),
        ("openai:m,tool=browser", None, "tool: .*computer_use_preview"),
        ("chat:m,screenshots=0", None, "screenshots: "),
        ("chat:m,base_url=localhost:8000", None, "give an address such as"),
        ("chat:m,base_url=http://me:secret@127.0.0.1/v1", None, "may hold no password"),
        ("anthropic:m,coordinates=grid", None, "coordinates: "),
    ],
)
def test_what_is_missing_is_named_before_any_request(model, monkeypatch, agent, unset, advice):
    if unset:
        monkeypatch.delenv(unset)
    with pytest.raises(PesterboxError, match=advice):
        model_agent(agent)
    assert not model.requests


def test_a_missing_extra_is_named(model, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.delitem(sys.modules, "pesterbox.agents.chat", raising=False)
    with pytest.raises(PesterboxError, match="bin/pesterbox install openai"):
        model_agent("chat:m")
