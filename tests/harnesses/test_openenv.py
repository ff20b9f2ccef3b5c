"""OpenEnv's own clients play whole tasks on the server that the command starts."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from grading.registry import all_suites
from pesterbox import calls
from pesterbox.client import Settings
from tests.driving import eventually, eventually_none, is_alive
from tests.environments import ROOT, python_with
from tests.harnesses.reference_actions import recorded

pytestmark = pytest.mark.sweep

SCRIPT = Path(__file__).parent / "scripts/openenv_sessions.py"
COMMAND = ("-m", "pesterbox.integrations.openenv")
PAIR = "price-change.clinic.book-appointment"
STATE = ["state", None]
FINISH = ["step", {"type": "finish"}]
ALLOWED = {"variant", "screen", "max_steps", "interruptions", "unhinted", "looks", "timing", "language", "window"}
ALLOWED |= {"agent", "run", "format", "tree", "browser"}
OUTSIDE = sorted({*Settings.__annotations__, "device", "backend", "allow_physical", "site", "site_origins"} - ALLOWED)
BAD_RESETS = [
    *(({"task": "popups-11", name: "x"}, f"{name}: not an option") for name in OUTSIDE),
    *(({"task": "popups-11", "screen": screen}, "screen: Input should be") for screen in ("own", "adb", "cdp")),
    ({"task": "popups-11", "browser": "/bin/sh"}, "browser: Input should be"),
    ({"task": "popups-99"}, "unknown task 'popups-99'"),
    ({"task": ".."}, "unknown task '..'"),
    ({"task": "popups-11", "split": "train"}, "not both"),
    ({"split": "exam"}, "no suite 'exam'"),
    ({"index": 40}, "entries from 0 to 39"),
    ({"seed": -1}, "seed: "),
    ({"split": "train", "seed": 0}, "from 10000 up"),
]


@pytest.fixture(scope="module")
def environment(box, server_environment):
    quiet = {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    ours = {"PESTERBOX_API_KEY": box.api_key, "no_proxy": "127.0.0.1", "PYTHONPATH": os.fspath(ROOT)}
    return server_environment | quiet | ours


@pytest.fixture(scope="module")
def run(environment):
    def run(*arguments, **options):
        command = [python_with("openenv"), *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300, **options)

    return run


@contextmanager
def serving(environment, *arguments):
    command = [python_with("openenv"), *COMMAND, "--port", "0", *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.url = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def server(box, environment):
    with serving(environment, "--url", box.url) as process:
        yield process


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


def reset(**options):
    return ["reset", {"screen": "headless", **options}]


def replay(box, task, variant="default", player="reference"):
    steps = [["step", action] for action in recorded(box, task, variant, player)[0]]
    return [reset(task=task, seed=0, variant=variant), STATE, *steps, STATE]


@pytest.fixture(scope="module")
def sessions(box, server, run):
    listed = {
        "generic": replay(box, "popups-11"),
        "typed phone": replay(box, "mobile-01"),
        "typed two screens": replay(box, "popups-20"),
        "infeasible": replay(box, PAIR, "over-budget"),
        "mistake": replay(box, "popups-11", player="mistake:starts_a_chat"),
        "asking": [reset(task=PAIR, seed=1), ["step", {"type": "ask_user", "message": "Shall I?"}], FINISH, STATE],
        "invalid": [
            reset(task="mobile-01", max_steps=3),
            *(["step", each] for each in ({"type": "dance"}, {"actions": []}, {"actions": 7})),
            STATE,
            FINISH,
        ],
        "fault": [reset(task="mobile-01"), ["fault", "The power failed."], FINISH],
        "splits": [
            *(reset(split="judgement", index=1, seed=2, timing="late", language="de"), FINISH, STATE),
            *(reset(split="train"), STATE),
            *(reset(seed=5), STATE) * 2,
        ],
        "refusals": [FINISH, *(["reset", options] for options, _ in BAD_RESETS)],
    }
    done = run(SCRIPT, server.url, box.url, input=json.dumps(listed))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("name", "screens"),
    [
        ("generic", ["browser"]),
        ("typed phone", ["phone"]),
        ("typed two screens", ["browser", "phone"]),
        ("infeasible", ["browser"]),
    ],
)
def test_concurrent_sessions_win_and_are_paid_at_the_end(sessions, name, screens):
    first, early_state, *steps, state = sessions[name]
    assert (list(first["screens"]), first["reward"], early_state["grade"]) == (screens, None, None)
    assert first["class"] == ("PesterboxObservation" if name.startswith("typed") else "dict")
    assert [(each["reward"], each["done"]) for each in steps] == [(0, False)] * (len(steps) - 1) + [(1, True)]
    assert (state["grade"]["success"], state["step_count"], steps[-1]["truncated"]) == (True, len(steps), False)


def test_a_mistake_gets_its_exact_reward_and_only_the_state_has_the_grade(sessions, box):
    first, _, *steps, state = sessions["mistake"]
    assert "48213" in first["instruction"]
    assert (steps[-1]["reward"], state["grade"]["score"], state["grade"]["agent"]) == (0.125, 0.5, "openenv")
    assert "no_chat_started" not in json.dumps(steps)
    assert box.api_key not in json.dumps(sessions)


def test_a_pair_gets_a_case_and_its_user_replies(sessions):
    _, asked, _, state = sessions["asking"]
    assert (len(asked["messages"]), asked["done"]) == (1, False)
    assert (state["grade"]["pair"], state["grade"]["questions"]) == (f"{PAIR}/1", 1)


def test_an_invalid_action_costs_a_step_and_the_limit_truncates(sessions):
    _, dance, _, last, state, late = sessions["invalid"]
    assert (dance["step"], "unknown action 'dance'" in dance["results"][0]["error"]) == (1, True)
    assert (last["done"], last["truncated"], last["reward"], state["grade"]["invalid_actions"]) == (True, True, 0, 3)
    assert state["seed"] >= 10_000
    assert "Call reset" in late["error"]


def test_a_fault_is_an_error_and_no_reward(sessions):
    assert "no reward. The power failed." in sessions["fault"][-1]["error"]


def test_reset_takes_a_split_an_index_and_conditions(sessions, http):
    _, _, judged, _, trained, _, drawn, _, drawn_again = sessions["splits"]
    entry = http.post("/pesterbox/task", json={"split": "judgement", "index": 1}).json()["task"]
    played = [judged["grade"][name] for name in ("task", "variant", "seed", "timing", "language")]
    assert played == [entry["task"], entry["variant"], 2, "late", "de"]
    assert (trained["task"].partition(".")[0], trained["seed"] >= 10_000) == ("train", True)
    assert (drawn["task"], drawn["seed"]) == (drawn_again["task"], 5)


def test_a_reset_and_a_closed_session_each_end_their_episode(sessions, box):
    for state in (sessions["splits"][-3], sessions["splits"][-1]):
        eventually(lambda state=state: box.send(calls.observe(state["episode_id"])).done)


@pytest.mark.parametrize(("place", "complaint"), list(enumerate(["Call reset", *(each[1] for each in BAD_RESETS)])))
def test_bad_calls_and_settings_that_leave_the_sandbox_are_refused(sessions, place, complaint):
    assert complaint in sessions["refusals"][place]["error"]


def test_the_http_routes_refuse_alike(http):
    refusal = http.post("/reset", json={"task": "popups-11", "allow_physical": True})
    assert (refusal.status_code, "allow_physical: not an option" in refusal.text) == (400, True)
    assert http.post("/step", json={"action": {"type": "finish"}}).status_code == 409
    assert http.post("/pesterbox/tasks", json={"split": "exam"}).status_code == 400
    assert http.post("/pesterbox/task", json={"split": "catalogue", "index": 40}).status_code == 400


def test_the_task_api_lists_every_suite(http, box):
    assert sorted(split["name"] for split in http.get("/pesterbox/splits").json()) == all_suites()
    count = http.post("/pesterbox/num_tasks", json={"split": "judgement"}).json()["num_tasks"]
    assert count == 2 * len(box.tasks("judgement"))
    listed = http.post("/pesterbox/tasks", json={"split": "catalogue"}).json()["tasks"]
    assert [each["task"] for each in listed] == [task.id for task in box.tasks()]
    part = http.post("/pesterbox/task_range", json={"split": "catalogue", "start": 2, "stop": 5}).json()["tasks"]
    assert part == listed[2:5]


def test_it_listens_on_loopback_and_passes_openenvs_validation(server, run, http):
    listening = [each for each in psutil.Process(server.pid).net_connections() if each.status == psutil.CONN_LISTEN]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
    assert "ask_user" in http.get("/schema").text
    done = run("-m", "openenv.cli", "validate", "--url", server.url)
    assert (done.returncode, "Verdict: PASS" in done.stdout) == (0, True), done


def test_a_port_in_use_is_named(server, run):
    done = run(*COMMAND, "--port", server.url.rpartition(":")[2])
    assert (done.returncode, done.stderr.startswith("pesterbox: Can't listen on 127.0.0.1")) == (1, True), done


def test_the_example_runs_on_a_local_server_which_stops_with_the_command(environment, run):
    with serving(environment) as process:
        done = run(ROOT / "examples/openenv_client.py", process.url)
        children = psutil.Process(process.pid).children()
    assert done.stdout.count("done=True reward=0.0 steps=2") == 2, done
    assert (len(children), process.returncode) == (1, 0)
    eventually_none(lambda: [*filter(is_alive, children)])
