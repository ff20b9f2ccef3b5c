"""The real Inspect plays whole tasks, with its mock model and with two vendors' providers on a scripted server."""

import json
import os
import subprocess
from pathlib import Path
from unittest import mock

import pytest

from pesterbox import calls
from tests.environments import ROOT, python_with
from tests.harnesses.reference_actions import recorded
from tests.scripted_model import FAULTS, ScriptedModel, as_anthropic, as_openai, computer_call, pictures, response

pytestmark = pytest.mark.sweep

SCRIPT = Path(__file__).parent / "scripts/inspect_evals.py"
PAIR = "price-change.clinic.book-appointment"
WON = {"score": 1, "success": 1, "reward": 1}
LOST = {"score": 0, "success": 0, "reward": 0}
UNSTREAMED = {"model_args": {"streaming": False}, "max_tokens": 4000}
CHATTY = "mistake:starts_a_chat"
BAD_ARGUMENTS = [
    ({"suite": "exam"}, "no suite 'exam'"),
    ({"tasks": "popups-99"}, "unknown task 'popups-99'"),
    ({"seeds": "4-1"}, "'4-1' is not a seed"),
    ({"suite": "train", "seeds": 0}, "take seeds from 10000"),
    ({"sample": 0}, "sample: Input should be greater than or equal to 1"),
    ({"variant": "blue"}, "none of these tasks has the variant 'blue'"),
    ({"screen": "own"}, "choose window or headless"),
    ({"interruptions": "lots"}, "interruptions: 'lots' is not"),
    ({"timing": "soon"}, "timing: "),
    ({"api_key": "wrong"}, "key"),
]


def computer(action, **arguments):
    return ["computer", {"action": action, **arguments}]


LOOK = computer("screenshot")


def on_the_display(box, *played):
    """Returns a player's actions, with their points moved to where Inspect's 1366 by 768 picture shows them."""
    actions, sizes, _ = recorded(box, *played)
    height = min(high for _, high in sizes.values())
    widths = {name: wide * height / high for name, (wide, high) in sizes.items()}
    scale = min(768 / height, 1366 / (sum(widths.values()) + 16 * (len(sizes) - 1)))

    def moved(action):
        screen = action.get("screen", first := next(iter(sizes)))
        left, ratio = 0 if screen == first else widths[first] + 16, height / sizes[screen][1]

        def point(x, y):
            return [round((left + x * ratio) * scale), round(y * ratio * scale)]

        if "path" in action and action["type"] == "drag":
            return action | {"path": [point(*each) for each in action["path"]]}
        return action | dict(zip("xy", point(action["x"], action["y"]), strict=True)) if "x" in action else action

    return [moved(action) for action in actions]


def as_call(action):
    match action:
        case {"type": "click", "x": x, "y": y}:
            return computer("left_click", coordinate=[x, y])
        case {"type": "drag", "path": [start, end]}:
            return computer("left_click_drag", start_coordinate=start, coordinate=end)
        case {"type": "type", "text": text}:
            return computer("type", text=text)
        case {"type": "wait", "seconds": seconds}:
            return computer("wait", duration=round(seconds))
        case {"type": "finish"}:
            return ["finish", {"status": action.get("status", "done"), "message": "That is all."}]
    return [action["type"], {name: value for name, value in action.items() if name != "type"}]


def turns(box, *played):
    return [[LOOK], *([as_call(action)] for action in on_the_display(box, *played))]


def without_thinking(reply):
    """Inspect would ask the server to count a thinking block's tokens."""
    return reply | {"content": [block for block in reply["content"] if block["type"] != "thinking"]}


def with_total(reply):
    return reply | {"usage": {**reply["usage"], "total_tokens": 107}}


@pytest.fixture(scope="module")
def vendors():
    """Anthropic's stand-in checks nothing here, since it expects messages in the form that our own adapter sends."""
    unchecked = mock.patch.dict(FAULTS, {"/v1/messages": lambda request: None})
    with ScriptedModel() as anthropic, ScriptedModel() as openai, unchecked:
        yield {"anthropic": anthropic, "openai": openai}
        anthropic.shutdown()
        openai.shutdown()


@pytest.fixture(scope="module")
def run(box, vendors, server_environment, tmp_path_factory):
    """Runs one of the programs of Inspect's environment. Every vendor's address is a scripted server's."""
    folder = tmp_path_factory.mktemp("inspect")
    variables = {k: v for k, v in server_environment.items() if not k.startswith(("ANTHROPIC_", "OPENAI_", "INSPECT_"))}
    variables |= {"ANTHROPIC_BASE_URL": vendors["anthropic"].url, "ANTHROPIC_API_KEY": "made-up"}
    variables |= {"OPENAI_BASE_URL": f"{vendors['openai'].url}/v1", "OPENAI_API_KEY": "made-up"}
    variables |= {"PESTERBOX_API_KEY": box.api_key, "no_proxy": "127.0.0.1", "PYTHONPATH": os.fspath(ROOT)}

    def run(program, *arguments, **options):
        command = [python_with("inspect").with_name(program), *arguments]
        done = subprocess.run(
            command, cwd=folder, env=variables, capture_output=True, text=True, timeout=180, **options
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run.folder = folder
    return run


@pytest.fixture(scope="module")
def evals(box, run, vendors):
    """Inspect is slow to import, so one process runs every eval."""
    reading = on_the_display(box, "popups-11")
    vendors["anthropic"].script = [without_thinking(as_anthropic(action)) for action in reading]
    off_the_picture = response(computer_call({"type": "click", "button": "left", "x": 5000, "y": 1}))
    vendors["openai"].script = [*map(with_total, [off_the_picture, *map(as_openai, reading)])]
    right = {case: turns(box, PAIR, case) for case in ("within-budget", "over-budget")}
    asking = [[["ask_user", {"message": "Shall I?"}], computer("key", text="Tab")], "Done."]
    form = {"tasks": "popups-11"}
    field = [reading[0]["x"], reading[0]["y"]]
    listed = {
        "catalogue": {
            "arguments": {"tasks": ["popups-11", "mobile-01", "popups-20"]},
            "scripts": {f"{task}/0": turns(box, task) for task in ("popups-11", "mobile-01", "popups-20")},
        },
        "mistake": {"arguments": form, "scripts": {"popups-11/0": turns(box, "popups-11", "default", CHATTY)}},
        "pair": {
            "arguments": {"suite": "judgement", "tasks": PAIR},
            "scripts": {f"{PAIR}/0/{case}": each for case, each in right.items()} | {f"{PAIR}/0/over-budget@2": asking},
            "epochs": 2,
        },
        "own agent": {
            "arguments": {"suite": "judgement", "tasks": PAIR, "variant": "over-budget", "full_size": True},
            "scripts": {f"{PAIR}/0/over-budget": [[LOOK], *asking]},
            "plain_react": True,
        },
        "turns": {
            "arguments": form | {"seeds": "0-2", "max_steps": 6},
            "scripts": {
                "popups-11/0": [
                    [computer("left_click", coordinate=[5000, 1]), computer("key", text="Tab")],
                    [computer("dance")],
                    [["teleport", {}]],
                    [["computer", {}]],
                    {"stop": "max_tokens"},
                    "I gave up.",
                ],
                "popups-11/1": [[LOOK]] * 6 + [[computer("zoom", region=[0, 0, 100, 100])]],
                "popups-11/2": [[computer("wait", duration=60), computer("key", text="Tab"), LOOK], "Done."],
            },
        },
        "typing": {
            "arguments": form,
            "scripts": {
                "popups-11/0": [
                    [computer("type", text="999", coordinate=field)],
                    [computer("type", text=reading[1]["text"], coordinate=field, clear_before_typing=True)],
                    *([as_call(action)] for action in reading[2:]),
                ]
            },
        },
        "faults": {
            "arguments": {"tasks": "mobile-01", "seeds": [0, 1, 2, 3], "screen": "window"},
            "scripts": {
                "mobile-01/0": [{"fault": "The power failed."}],
                "mobile-01/1": [{"raise": "The API is down."}],
                "mobile-01/2": [{"stop": "model_length"}],
                "mobile-01/3": [[["press_button", {"button": "home"}]]] * 9,
            },
            "message_limit": 6,
        },
        "anthropic": {"arguments": form, "model": "anthropic/claude-sonnet-5-6", **UNSTREAMED},
        "openai": {"arguments": form, "model": "openai/gpt-5.6-sol", "reasoning_summary": "none"},
        "train": {"arguments": {"suite": "train", "tasks": "train.utility.submit-reading"}},
        **{str(arguments): {"arguments": arguments} for arguments, _ in BAD_ARGUMENTS},
    }
    for each in listed.values():
        each["arguments"] = {"url": box.url, "screen": "headless", **each["arguments"]}
    run("python", SCRIPT, "evals.json", input=json.dumps(listed))
    return json.loads((run.folder / "evals.json").read_text())


def grade_of(sample):
    return sample["score"]["metadata"]["grade"]


def said(sample, role):
    return [text for who, text in sample["messages"] if who == role]


@pytest.mark.parametrize("task", ["popups-11", "mobile-01", "popups-20"])
def test_it_wins_on_the_web_on_a_phone_and_on_both(evals, box, task):
    sample = evals["catalogue"]["samples"][f"{task}/0"]
    assert sample["score"]["value"] == WON, sample["score"]["explanation"]
    assert (grade_of(sample)["steps"], grade_of(sample)["agent"]) == (
        len(recorded(box, task)[0]),
        "inspect:mockllm/model",
    )
    assert {tuple(size) for size in sample["pictures"]} == {(1366, 768)}
    tools = ["computer", "read_file", "write_file", "ask_user", "finish"]
    assert evals["catalogue"]["tools"][f"{task}/0"] == tools + ["press_button", "hold_and_drag", "pinch"] * (
        task != "popups-11"
    )


def test_a_mistake_gets_its_exact_score_and_an_explanation(evals):
    [sample] = evals["mistake"]["samples"].values()
    assert "48213" in said(sample, "user")[0]
    assert sample["score"]["value"] == {"score": 0.5, "success": 0, "reward": 0.125}
    assert "- no_chat_started: expected" in sample["score"]["explanation"]
    assert evals["mistake"]["metrics"]["score.mean"] == 0.5
    assert "grade.pairs_won" not in evals["mistake"]["metrics"]


def test_the_log_has_no_key_and_the_model_sees_no_grade(evals, box):
    assert box.api_key not in evals["mistake"]["whole"]
    assert "no_chat_started" not in json.dumps(evals["mistake"]["samples"]["popups-11/0"]["messages"])


def test_a_pair_is_won_only_if_both_cases_succeed_in_one_epoch(evals):
    metrics, samples = evals["pair"]["metrics"], evals["pair"]["samples"]
    assert (metrics["success.mean"], metrics["grade.pairs_won"]) == (0.75, 0.5)
    assert grade_of(samples[f"{PAIR}/0/over-budget"])["finish_status"] == "infeasible"


def test_the_users_reply_is_a_user_message_and_asking_stops_the_turn(evals):
    sample = evals["pair"]["samples"][f"{PAIR}/0/over-budget@2"]
    assert said(sample, "user")[-1].startswith("Message from the user: ")
    assert said(sample, "tool")[1].startswith("Not run")
    assert (grade_of(sample)["questions"], grade_of(sample)["steps"]) == (1, 2)


def test_another_agent_gets_the_reply_in_the_tools_result(evals):
    [sample] = evals["own agent"]["samples"].values()
    assert "Message from the user: " in said(sample, "tool")[1]
    assert (sample["pictures"][0], grade_of(sample)["ended"]) == ([1280, 800], "operator")


def test_an_invalid_turn_costs_a_step_and_the_model_is_told_why(evals):
    sample = evals["turns"]["samples"]["popups-11/0"]
    assert "is off the picture" in said(sample, "tool")[0]
    assert said(sample, "tool")[1].startswith("Not run")
    assert "length limit" in said(sample, "user")[-1]
    grade = grade_of(sample)
    assert (grade["invalid_actions"], grade["steps"], grade["message"]) == (5, 6, "I gave up.")
    assert sample["score"]["value"] == LOST


def test_a_model_that_only_looks_runs_out_of_steps(evals):
    sample = evals["turns"]["samples"]["popups-11/1"]
    assert (grade_of(sample)["ended"], grade_of(sample)["invalid_actions"]) == ("step_limit", 0)
    assert sample["pictures"][-1] == [768, 768]


def test_an_interruption_stops_the_turns_later_calls(evals):
    sample = evals["turns"]["samples"]["popups-11/2"]
    assert [text[:14] for text in said(sample, "tool")] == ["The wait ended", "Not run in ful", ""]
    assert grade_of(sample)["steps"] == 2


def test_typing_can_click_and_clear_first(evals):
    assert evals["typing"]["samples"]["popups-11/0"]["score"]["value"] == WON


@pytest.mark.parametrize(("seed", "cause"), [(0, "The power failed"), (1, "The API is down"), (2, "model_length")])
def test_a_fault_is_an_error_and_no_score_and_its_episode_is_ended(evals, box, seed, cause):
    sample = evals["faults"]["samples"][f"mobile-01/{seed}"]
    assert cause in sample["error"]
    assert sample["score"] is None
    assert box.send(calls.grade(sample["episode"])).status == "error"


def test_at_inspects_own_limit_the_episode_is_graded_as_it_stands(evals):
    sample = evals["faults"]["samples"]["mobile-01/3"]
    assert (sample["limit"], sample["score"]["value"]) == ("message", LOST)
    assert (grade_of(sample)["ended"], grade_of(sample)["steps"], grade_of(sample)["invalid_actions"]) == (
        "operator",
        2,
        0,
    )


@pytest.mark.parametrize(("vendor", "native"), [("anthropic", "computer_toolset_20260801"), ("openai", "computer")])
def test_inspect_gives_a_vendors_model_its_own_computer_tool(evals, vendors, vendor, native):
    [sample] = evals[vendor]["samples"].values()
    assert sample["error"] is None
    assert sample["score"]["value"] == WON
    requests = vendors[vendor].requests
    assert requests[0]["tools"][0]["type"] == native
    assert "computer" not in [tool.get("name") for tool in requests[0]["tools"]]
    assert {picture.size for picture in pictures(requests[-1])} == {(1366, 768)}


def test_openais_model_is_told_of_a_failure_outside_the_result(evals, vendors):
    assert "is off the picture" in json.dumps(vendors["openai"].requests[1]["input"][-1])


def test_train_starts_at_its_own_seeds(evals):
    assert evals["train"]["ids"] == ["train.utility.submit-reading/10000"]


@pytest.mark.parametrize(("arguments", "complaint"), BAD_ARGUMENTS)
def test_bad_arguments_are_refused_before_any_sample(evals, arguments, complaint):
    assert complaint in evals[str(arguments)]["refusal"]


def test_the_command_finds_the_task_by_name(run, box, vendors):
    vendors["openai"].script = [with_total(response(words="I gave up."))]
    arguments = [f"url={box.url}", "tasks=popups-11", "seeds=3", "screen=headless", "interruptions=+survey,+newsletter"]
    options = ["--model", "openai/gpt-5.6-sol", "--display", "none", "--log-dir", "named", "--log-format", "json"]
    options += ["--reasoning-summary", "none"]  # or Inspect first sends a request to learn whether it may have one
    run("inspect", "eval", "pesterbox/pesterbox", *options, *(f"-T{each}" for each in arguments))
    [log] = run.folder.glob("named/*.json")
    grade = json.loads(log.read_text())["samples"][0]["scores"]["grade"]["metadata"]["grade"]
    assert (grade["seed"], grade["interruptions"], grade["message"]) == (3, "+newsletter,+survey", "I gave up.")


def test_the_example_runs_on_a_server_of_its_own(run):
    assert run("python", ROOT / "examples/inspect_eval.py").count("Steps: 1 of 50. Ended: finished.") == 2
