import json
import socket

import pytest

from pesterbox.programs import XVFB
from tests.optional_programs import needs

ONE_TASK = ("--tasks", "popups-11", "--screen", "headless", "--out", "out")
AGENT = """
import grading, os

def factory(instruction):
    if "48213" not in instruction and not os.environ.get("MENDED"):
        raise ZeroDivisionError("this seed is not to my taste")
    replies = iter([[], [{"type": "jump"}], None])
    errors = []

    def act(observation):
        errors.extend(result.error for result in observation.results)
        return next(replies, [{"type": "finish", "message": grading.MINE + repr(errors)}])

    return act
"""


def grades(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]


def only_line(failed):
    assert failed.returncode == 1
    [line] = failed.stderr.strip().splitlines()
    return line


def test_run_prints_scores_and_a_second_run_does_only_what_is_missing(command, tmp_path):
    arguments = ("run", "--agent", "mistake:starts_a_chat", *ONE_TASK)
    first = command(*arguments)
    assert (first.returncode, first.stderr.strip()) == (0, "")
    assert "popups-11 0.50 0/1" in " ".join(first.stdout.split())
    before = grades(tmp_path / "out")
    with (tmp_path / "out/results.jsonl").open("a") as results:
        results.write('{"episode":"cut off by a cra')
    assert command(*arguments, "--seeds", "0-1").returncode == 0
    assert grades(tmp_path / "out")[0] == before[0]
    assert [grade["seed"] for grade in grades(tmp_path / "out")] == [0, 1]
    assert "no_chat_started" in (tmp_path / "out/report.html").read_text()
    assert "holds the results of" in command("run", "--agent", "idle", "--out", "out").stderr


@pytest.mark.sweep
def test_a_users_agent_pays_a_step_for_a_bad_list_and_its_exception_ends_one_episode(cli, tmp_path):
    (tmp_path / "my_agent.py").write_text(AGENT)
    (tmp_path / "grading.py").write_text("MINE = '<b>mine</b>'")
    arguments = (*ONE_TASK, "--seeds", "0-1")
    assert cli("run", "--agent", "my_agent:factory", *arguments).returncode == 1
    good, bad = sorted(grades(tmp_path / "out"), key=lambda grade: grade["seed"])
    assert (good["status"], good["steps"], good["score"]) == ("graded", 4, 0)
    assert good["message"].startswith("<b>mine</b>")
    assert "unknown action 'jump'" in good["message"]
    assert (bad["status"], bad["score"], bad["success"], bad["reward"]) == ("error", None, None, None)
    assert 'my_agent.py", line 6' in bad["error"]
    assert "&lt;b&gt;mine" in (tmp_path / "out/report.html").read_text()

    assert cli("run", "--agent", "my_agent:factory", *arguments, MENDED="1").returncode == 0
    assert [(grade["seed"], grade["status"]) for grade in grades(tmp_path / "out")] == [(0, "graded"), (1, "graded")]
    assert grades(tmp_path / "out")[0] == good


@pytest.mark.sweep
def test_verify_fails_on_a_score_other_than_the_declared_one(command, tmp_path):
    arguments = ("verify", *ONE_TASK)
    assert command(*arguments).returncode == 0
    results = tmp_path / "out/results.jsonl"
    results.write_text(results.read_text().replace('"score":0.5', '"score":0.6'))
    failed = command(*arguments)
    assert failed.returncode == 1
    assert "mistake:starts_a_chat: scored 0.6, not 0.5" in failed.stdout


@pytest.mark.parametrize(
    ("arguments", "variables", "advice"),
    [
        ("run --agent clever", {}, "Unknown agent 'clever'"),
        ("run --agent absent.py:factory", {}, "there is no file absent.py"),
        ("run --agent mistake:typo --tasks popups-11", {}, "starts_a_chat"),
        ("run --agent idle --tasks popups-111", {}, "did you mean popups-11?"),
        ("run --agent idle --variant hard", {}, "Unknown variant 'hard'"),
        ("run --agent idle", {"PESTERBOX_CHROME": "/absent"}, "Correct PESTERBOX_CHROME"),
        ("run --agent idle", {"PATH": "", "HOME": "/absent", "XDG_CACHE_HOME": ""}, "Chrome was not found"),
    ],
)
def test_a_bad_run_gets_one_line(command, arguments, variables, advice):
    assert advice in only_line(command(*arguments.split(), **variables))


@pytest.mark.parametrize(
    ("arguments", "variables", "advice"),
    [
        ("play popups-11 --seed -1", {}, "seed: "),
        ("play popups-11 --timing late", {}, "your own browser, as in `play`"),
        ("run --agent idle --tasks popups-11", {"PESTERBOX_PG_CTL": "/absent"}, "Correct PESTERBOX_PG_CTL"),
        ("serve --port 0", {"DATABASE_URL": "postgres://%2Fabsent/pesterbox"}, "Check DATABASE_URL"),
        ("tasks", {"DATABASE_URL": "sqlite://"}, "must name a PostgreSQL database"),
    ],
)
def test_a_bad_command_gets_one_line(cli, arguments, variables, advice):
    assert advice in only_line(cli(*arguments.split(), **variables))


def test_a_taken_port_gets_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", "--port", port)
    assert (result.returncode, result.stderr) == (1, f"pesterbox: Port {port} is taken. Choose another with --port.\n")


def test_tasks_lists_what_the_api_does(command, box):
    assert json.loads(command("tasks", "--json").stdout) == [task.model_dump() for task in box.tasks()]
    assert "popups-11" in command("tasks").stdout


@pytest.mark.sweep
@needs(XVFB)
def test_doctor_names_what_is_missing(cli):
    result = cli("doctor", PESTERBOX_GECKODRIVER="/absent")
    assert (result.returncode, "ok       Episode" in result.stdout) == (0, True), result
    assert "optional --browser firefox: " in result.stdout
    assert "geckodriver is not at /absent" in result.stdout
    result = cli("doctor", PESTERBOX_XVFB="/absent")
    assert result.returncode == 1
    assert "MISSING  X server" in result.stdout
