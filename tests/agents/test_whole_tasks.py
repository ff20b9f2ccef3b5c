"""A scripted model plays whole tasks through each SDK, in real browsers. The examples are run as they stand."""

import json
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from grading.registry import find_task
from pesterbox import AsyncClient, Client
from runner.batch import Job
from tests.driving import play
from tests.scripted_model import DIALECTS, pictures

EXAMPLES = Path(__file__).parents[2] / "examples"
WEB, PHONE, BOTH = "popups-11", "mobile-01", "popups-20"
SMALL = "max_pixels=500000"  # so that a coordinate that was not scaled misses


def replay(model, vendor, solved, *, on_grid=False):
    """Scripts the solution, in the coordinates of whatever picture the model is sent."""
    taken, sizes = solved

    def answer(action, request):
        picture = pictures(request)[-1]
        screen = action.get("screen") or next(iter(sizes))
        width, height = sizes[screen]
        scale = picture.height / height
        left = 0 if screen == next(iter(sizes)) else picture.width - width * scale
        across, down = (1000 / picture.width, 1000 / picture.height) if on_grid else (1, 1)

        def point(x, y):
            return [round((left + x * scale) * across), round(y * scale * down)]

        seen = {name: value for name, value in action.items() if name != "screen"}
        if "x" in seen:
            seen["x"], seen["y"] = point(seen["x"], seen["y"])
        if "dy" in seen:
            seen["dy"] = round(seen["dy"] * scale * down)
        if "path" in seen and seen["type"] == "drag":
            seen["path"] = [point(*each) for each in seen["path"]]
        return DIALECTS[vendor](seen)

    model.script += [partial(answer, action) for action in taken]


@pytest.fixture
def example(box, monkeypatch, capsys):
    """Runs an example on the server that is already up, and gives what it printed."""
    for client in (Client, AsyncClient):
        monkeypatch.setattr(client, "local", partial(client, box.url, box.api_key))

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(("vendor", "task"), [("anthropic", PHONE), ("openai", PHONE), ("chat", WEB), ("chat", BOTH)])
def test_an_adapter_finishes_a_task(box, model, solution, vendor, task):
    replay(model, vendor, solution(task))
    model.script.insert(2, 429)
    agent = f"{vendor}:m,{SMALL},base_url={model.url}{'' if vendor == 'anthropic' else '/v1'}"
    grade = play(box, Job(find_task(task), 0, "default", agent, find_task(task).screens[0]))
    assert (grade.error, grade.success, grade.message) == (None, True, "All done.")
    assert grade.steps == len(solution(task)[0]) or vendor == "openai"  # whose wait lasts a second


@pytest.mark.parametrize(("vendor", "printed"), [("anthropic", "100 tokens in: Hmm."), ("openai", "reading_submitted")])
def test_a_vendors_example_finishes_a_web_task(example, model, solution, vendor, printed):
    replay(model, vendor, solution(WEB))
    output = example(f"{vendor}_agent.py", f"m,{SMALL}")
    assert printed in output
    assert output.endswith("Score: 1.0\n")


def test_the_chat_example_finishes_a_phone_task_on_the_grid(example, model, solution):
    replay(model, "chat", solution(PHONE), on_grid=True)
    assert example("chat_agent.py", "m", f"{model.url}/v1").endswith("Last words: All done.\nScore: 1.0\n")


@pytest.mark.parametrize("name", ["selenium_browser.py", "playwright_browser.py"])
def test_a_browser_of_ones_own_solves_a_task(example, name):
    assert example(name).endswith("Score: 1.0\n")


def test_the_gymnasium_example_is_truncated(example):
    assert example("gymnasium_env.py").endswith("reward=0.0 terminated=False truncated=True\n")


def test_the_mcp_example_runs(server_environment):
    output = subprocess.check_output([sys.executable, EXAMPLES / "mcp_client.py"], env=server_environment, text=True)
    assert '"status": "interrupted"' in output
    assert output.endswith("Score: 0.0\n")


def test_an_outage_is_an_error_and_no_score(box, cli, model, solution, tmp_path):
    replay(model, "anthropic", solution(PHONE))
    del model.script[2:]
    result = cli("run", "--agent", "anthropic:m,retries=1", "--tasks", PHONE, "--out", "out", **model.variables)
    grade = json.loads((tmp_path / "out/results.jsonl").read_text())
    assert (result.returncode, grade["status"], grade["score"], grade["steps"]) == (1, "error", None, 2)
    assert "The API of m failed" in result.stderr


def test_a_missing_key_is_reported_before_anything_starts(cli, model, tmp_path):
    variables = model.variables | {"OPENAI_API_KEY": "", "PESTERBOX_CHROME": "/absent"}
    result = cli("run", "--agent", "openai:m", "--out", "out", **variables)
    assert (result.returncode, result.stderr) == (1, "pesterbox: openai:m needs a key. Set OPENAI_API_KEY.\n")
    assert not (tmp_path / "out").exists()
