"""A scripted model plays whole tasks through each SDK, in real browsers. The examples are run as they stand."""

import json
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from grading.registry import find_task
from pesterbox import programs
from pesterbox.agents.replies import validated
from pesterbox.agents.syntaxes import Syntax, View
from pesterbox.agents.syntaxes.choosing import SYNTAXES
from pesterbox_server.runner.batch import Job
from tests.driving import play
from tests.optional_programs import needs
from tests.scripted_model import DIALECTS, as_earlier_anthropic, as_preview, completion, pictures

EXAMPLES = Path(__file__).parents[2] / "examples"
WEB, PHONE, BOTH = "popups-11", "mobile-01", "popups-20"
SMALL = "max_pixels=500000"  # so that a coordinate that was not scaled misses


def replay(model, say, solved, *, on_grid=False):
    """Scripts the solution, in the coordinates of whatever picture the model is sent."""
    taken, sizes = solved

    def answer(action, request):
        picture = pictures(request)[-1]
        screen = action.get("screen") or next(iter(sizes))
        width, height = sizes[screen]
        scale = picture.height / height
        left = 0 if screen == next(iter(sizes)) else picture.width - width * scale
        x_scale = scale if len(sizes) > 1 else picture.width / width  # a picture of whole patches is squeezed
        across, down = (1000 / picture.width, 1000 / picture.height) if on_grid else (1, 1)

        def point(x, y):
            return [round((left + x * x_scale) * across), round(y * scale * down)]

        seen = {name: value for name, value in action.items() if name != "screen"}
        if "x" in seen:
            seen["x"], seen["y"] = point(seen["x"], seen["y"])
        if "dy" in seen:
            seen["dy"] = round(seen["dy"] * scale * down)
        if "path" in seen and seen["type"] == "drag":
            seen["path"] = [point(*each) for each in seen["path"]]
        if isinstance(say, Syntax):
            view = View(list(sizes), *((1000, 1000) if on_grid else picture.size), pointer=(0, 0), briefing="")
            return completion(words=say.write("All done.", validated([seen]), view))
        return say(seen)

    model.script += [partial(answer, action) for action in taken]


@pytest.fixture
def example(shared_server, monkeypatch, capsys):
    """Runs an example on the server that is already up, and gives what it printed."""

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def played(box, model, agent, task):
    agent += f",{SMALL},base_url={model.url}{'' if agent.startswith('anthropic') else '/v1'}"
    return play(box, Job(find_task(task), 0, "default", agent, "headless"))


@pytest.mark.parametrize(
    ("agent", "say", "task"),
    [
        ("anthropic:m", DIALECTS["anthropic"], PHONE),
        ("anthropic:claude-opus-4-6", as_earlier_anthropic, WEB),
        ("openai:m", DIALECTS["openai"], PHONE),
        ("openai:computer-use-preview", as_preview, WEB),
        pytest.param("chat:m,coordinates=pixels", DIALECTS["chat"], BOTH, marks=pytest.mark.sweep),
    ],
)
def test_an_adapter_finishes_a_task(box, model, solution, agent, say, task):
    replay(model, say, solution(task))
    model.script.insert(2, 429)
    grade = played(box, model, agent, task)
    last_words = solution(task)[0][-1].get("message", "All done.")  # the reference of one task ends with a question
    assert (grade.error, grade.success, grade.message, grade.invalid_actions) == (None, True, last_words, 0)
    assert grade.steps == len(solution(task)[0]) or agent.startswith("openai")  # whose wait lasts a second


@pytest.mark.sweep
@pytest.mark.parametrize("task", [WEB, PHONE])
@pytest.mark.parametrize(
    ("name", "syntax", "on_grid"),
    [
        pytest.param("UI-TARS-7B-DPO", "ui-tars", True, marks=pytest.mark.sweep),
        ("UI-TARS-1.5-7B", "ui-tars", False),
        pytest.param("Qwen2.5-VL-7B-Instruct", "qwen", False, marks=pytest.mark.sweep),
        ("qwen3-vl:8b", "qwen", True),
        ("m,coordinates=grid", "json", True),
    ],
)
def test_each_syntax_finishes_a_task_in_its_models_coordinates(box, model, solution, name, syntax, on_grid, task):
    replay(model, SYNTAXES[syntax], solution(task), on_grid=on_grid)
    model.script.insert(1, completion(words="The image is a web page."))
    grade = played(box, model, f"chat:{name}", task)
    assert (grade.error, grade.success, grade.ended, grade.invalid_actions) == (None, True, "finished", 1)


@pytest.mark.sweep
@pytest.mark.parametrize(("vendor", "printed"), [("anthropic", "100 tokens in: Hmm."), ("openai", "reading_submitted")])
def test_a_vendors_example_finishes_a_web_task(example, model, solution, vendor, printed):
    replay(model, DIALECTS[vendor], solution(WEB))
    output = example(f"{vendor}_agent.py", f"m,{SMALL}")
    assert printed in output
    assert output.endswith("Score: 1.0\n")


def test_the_chat_example_finishes_a_phone_task_on_the_grid(example, model, solution):
    replay(model, SYNTAXES["qwen"], solution(PHONE), on_grid=True)
    output = example("chat_agent.py", "qwen3-vl:8b", f"{model.url}/v1")
    assert output.startswith("qwen3-vl:8b plays with syntax=qwen,coordinates=grid\n")
    assert output.endswith("Last words: All done.\nInvalid turns: 0\nScore: 1.0\n")


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name", [pytest.param("selenium_browser.py", marks=needs(programs.CHROMEDRIVER)), "playwright_browser.py"]
)
def test_a_browser_of_ones_own_solves_a_task(example, name):
    assert example(name).endswith("Score: 1.0\n")


@pytest.mark.sweep
def test_the_gymnasium_example_is_truncated(example):
    assert example("gymnasium_env.py").endswith("reward=0.0 terminated=False truncated=True\n")


@pytest.mark.sweep
def test_the_mcp_example_runs(server_environment):
    output = subprocess.check_output([sys.executable, EXAMPLES / "mcp_client.py"], env=server_environment, text=True)
    assert '"status": "interrupted"' in output
    assert output.endswith("Score: 0.0\n")


@pytest.mark.sweep
def test_an_outage_is_an_error_and_no_score(command, model, solution, tmp_path):
    replay(model, DIALECTS["anthropic"], solution(PHONE))
    del model.script[2:]
    result = command("run", "--agent", "anthropic:m,retries=1", "--tasks", PHONE, "--out", "out", **model.variables)
    grade = json.loads((tmp_path / "out/results.jsonl").read_text())
    assert (result.returncode, grade["status"], grade["score"], grade["steps"]) == (1, "error", None, 2)
    assert "The API of m failed" in result.stderr


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("reply", "requests", "message"),
    [
        ((404, "No such model."), 1, "No such model."),
        (completion(words="Action: click(start_box='(200,440)')"), 8, "looks like the ui-tars syntax"),
    ],
)
def test_a_model_that_cannot_play_stops_the_run_with_no_score(command, model, tmp_path, reply, requests, message):
    model.script += [reply] * 100
    options = "--tasks", PHONE, "--seeds", "0-9", "--parallel", 2, "--out", "out"
    result = command("run", "--agent", "chat:m,coordinates=grid", *options, **model.variables)
    grade = json.loads((tmp_path / "out/results.jsonl").read_text())
    assert (result.returncode, result.stdout) == (1, "m plays with syntax=json,coordinates=grid\n")
    assert (grade["status"], grade["score"], message in grade["error"]) == ("error", None, True)
    assert (message in result.stderr, "Traceback" in result.stderr) == (True, False), result.stderr
    assert requests <= len(model.requests) <= 2 * requests


@pytest.mark.sweep
def test_a_missing_key_is_reported_before_anything_starts(command, model, tmp_path):
    variables = model.variables | {"OPENAI_API_KEY": "", "PESTERBOX_CHROME": "/absent"}
    result = command("run", "--agent", "openai:m", "--out", "out", **variables)
    assert (result.returncode, result.stderr) == (1, "pesterbox: openai:m needs a key. Set OPENAI_API_KEY.\n")
    assert not (tmp_path / "out").exists()
