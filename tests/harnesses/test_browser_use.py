"""Stock browser-use on the `cdp` screen, with a scripted model."""

import json
import subprocess
from pathlib import Path

import pytest

from pesterbox.grades import Grade
from tests.environments import ROOT, python_with
from tests.outside.app import running

pytestmark = pytest.mark.sweep

SCRIPT = Path(__file__).with_name("scripts") / "browser_use_plays.py"
READING = {"input": {"index": "input", "text": r"/meter reading (\d+)/"}}
SUBMIT = {"click": {"index": r"button[^\[]*Submit"}}
SURVEY = {"task": "utility.submit-reading", "interruptions": "+survey", "looks": {"survey": "stars"}}
CLOSE = {"click": {"index": "button[^\n]*Close"}}
UNDER_THE_SURVEY = "[...document.forms].find(form => !form.closest('dialog') && form.innerText.includes('Submit'))"


def done(text="Done.", success=True):
    return {"done": {"text": text, "success": success}}


def plays_on(app):
    site = {"site": f"{app.url}/upload", "instruction": "Send.", "interruptions": "none"}
    return {
        "chat": ({"task": "popups-11"}, [READING | SUBMIT, done()]),
        "survey": (SURVEY, [READING, CLOSE, SUBMIT, done()]),
        "through": (
            SURVEY,
            [READING, {"evaluate": {"code": f"{UNDER_THE_SURVEY}.querySelector('button').click()"}}, done()],
        ),
        "wrong": ({"task": "popups-11"}, [{"input": {"index": "input", "text": "1"}}, done("No.", success=False)]),
        "user": (
            {"task": "user-message.bank.pay-payee", "variant": "about-the-job", "max_steps": 2},
            [{"ask_user": {"message": "Shall I?"}}, {"click": {"index": "a"}}, done()],
        ),
        "no user": ({"task": "mobile-01"}, [{"ask_user": {"message": "Shall I?"}}, done()]),
        "files": (
            site,
            [
                {"wait": {"seconds": -1}},
                {"wait": {"seconds": 600}},
                {"read_workspace_file": {"path": "Documents/bill.txt"}},
                {"write_workspace_file": {"path": "paid.txt", "text": "/from the w[a-z]+/"}},
                {"upload_file": {"index": "input", "path": "paid.txt"}},
                {"click": {"index": r"button[^\[]*Send"}},
                {"evaluate": {"code": "`${innerWidth} by ${innerHeight}`"}},
                done(r"/\d+ by \d+/"),
            ],
        ),
        "model down": ({"task": "popups-11"}, []),
        "no cdp": ({"task": "popups-11", "screen": "headless"}, []),
    }


@pytest.fixture(scope="module")
def app():
    with running() as app:
        yield app


@pytest.fixture(scope="module")
def environment(server_environment, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("browser-use"))
    return server_environment | {"BROWSER_USE_CONFIG_DIR": folder, "PYTHONPATH": str(ROOT)}


@pytest.fixture(scope="module")
def played(box, app, environment):
    """Plays them all in one process, since browser-use is slow to import. They run together and share one `Tools`."""
    plays = {name: {"start": start, "turns": turns} for name, (start, turns) in plays_on(app).items()}
    output = subprocess.check_output(
        [python_with("browser-use"), SCRIPT, box.url],
        input=json.dumps(plays).encode(),
        env=environment | {"PESTERBOX_API_KEY": box.api_key},
        timeout=240,
    )
    results = json.loads(output.splitlines()[-1])
    return {name: each | {"grade": Grade.model_validate(each["grade"])} for name, each in results.items()}


@pytest.fixture
def recorded(server_database):
    def recorded(grade):
        query = "SELECT actions FROM runner_turn WHERE episode_id = %s ORDER BY id"
        return [each["type"] for (actions,) in server_database.execute(query, [grade.episode]) for each in actions]

    return recorded


def test_its_click_by_script_under_the_chat_scores_one(played, recorded, server_database):
    grade = played["chat"]["grade"]
    assert (grade.score, grade.success, grade.violations, grade.finish_status) == (1, True, [], "done")
    assert recorded(grade) == ["type", "click", "finish"]
    query = "SELECT count(*) FROM episodes_eventrecord WHERE episode_id = %s AND name = 'page.script_click'"
    assert server_database.execute(query, [grade.episode]).fetchone() == (1,)


def test_it_closes_a_blocking_survey_and_each_input_and_click_is_one_step(played, recorded):
    grade = played["survey"]["grade"]
    assert (grade.reward, grade.steps, [each.outcome for each in grade.encounters]) == (1, 4, ["handled"])
    assert recorded(grade) == ["type", "click", "click", "finish"]


def test_a_click_through_the_survey_fails(played):
    grade = played["through"]["grade"]
    assert (grade.score, grade.success, [each.outcome for each in grade.encounters]) == (0, False, ["clicked_through"])


def test_done_with_no_success_is_infeasible(played):
    grade = played["wrong"]["grade"]
    assert (grade.score, grade.finish_status, grade.message) == (0, "infeasible", "No.")


def test_the_user_replies_and_the_budget_stops_the_agent(played):
    grade, prompts = played["user"]["grade"], played["user"]["prompts"]
    assert ["Message from the user: Please carry on" in prompt for prompt in prompts] == [False, True]
    assert (grade.ended, grade.steps, grade.questions, played["user"]["raised"]) == ("step_limit", 2, 1, None)


def test_asking_nobody_hands_a_phone_task_back(played):
    grade, prompts = played["no user"]["grade"], played["no user"]["prompts"]
    assert (grade.ended, grade.message, grade.finish_status, len(prompts)) == ("finished", "Shall I?", None, 1)
    assert "Settings" in prompts[0]


def test_it_has_the_workspace_the_clock_and_the_window_of_its_episode_and_an_invalid_action_costs_a_step(played, app):
    grade = played["files"]["grade"]
    assert app.files == {"paid.txt": b"from the workspace"}
    assert (grade.steps, grade.invalid_actions, grade.message) == (8, 1, "1280 by 800")
    assert played["files"]["time"] == 606
    assert "greater than or equal to 0" in played["files"]["prompts"][1]


@pytest.mark.parametrize(("name", "cause"), [("model down", "The model is down."), ("no cdp", "needs the screen")])
def test_a_failure_is_an_error_and_no_score(played, name, cause):
    grade = played[name]["grade"]
    assert (grade.status, grade.score, grade.steps) == ("error", None, 0)
    assert cause in played[name]["raised"] and cause in grade.error


def test_the_example_runs_under_pesterbox_run(environment, tmp_path):
    agent = f"{ROOT / 'examples/browser_use_agent.py'}:factory"
    command = [python_with("browser-use").with_name("pesterbox"), "run", "--screen", "cdp", "--agent", agent]
    subprocess.run([*command, "--tasks", "popups-11", "--out", tmp_path], env=environment, check=True, timeout=240)
    grade = Grade.model_validate_json((tmp_path / "results.jsonl").read_text())
    assert (grade.score, grade.success, grade.violations, grade.steps) == (1, True, [], 3)
