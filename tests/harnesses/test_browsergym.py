"""BrowserGym and AgentLab on the `cdp` screen, with scripted agents."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.environments import ROOT, python_with

pytestmark = pytest.mark.sweep

SCRIPT = Path(__file__).with_name("scripts") / "browsergym_plays.py"
FILL, SUBMIT = "fill(<textbox>, 'READING')", "click(<button 'Submit>)"
SURVEY = {"interruptions": "+survey", "looks": {"survey": "stars"}}
PLAYS = {
    "survey": {
        "task": "utility.submit-reading",
        "task_kwargs": SURVEY,
        "actions": [FILL, "click(<button 'Close>)", SUBMIT, "send_msg_to_user('Sent.')"],
    },
    "chat": {"task": "popups-11", "actions": [FILL, "noop(10000)", SUBMIT, "fly()", "report_infeasible('Covered.')"]},
    "budget": {"task": "popups-11", "task_kwargs": {"max_steps": 2}, "actions": [FILL, "press(<textbox>, 'Enter')"]},
    "user": {
        "task": "user-message.bank.pay-payee",
        "actions": [
            "send_msg_to_user('Shall I?')",
            "new_tab()",
            "goto('http://files.local')",
            "tab_focus(0)",
            "tab_close()",
        ],
    },
    "phone": {"task": "mobile-01", "actions": ["click(<button 'Settings>)", "send_msg_to_user('Shall I?')"]},
    "upload": {
        "task": "popups-07",
        "task_kwargs": {"interruptions": "none"},
        "actions": [
            "goto('http://mail.local/compose')",
            "upload_file(<button 'Attach>, 'missing.pdf')",
            "upload_file(<button 'Attach>, 'quote.pdf')",
        ],
    },
    "error": {"task": "popups-11", "actions": ["FAIL"]},
    "typo": {"task": "popups-11", "task_kwargs": {"interuptions": "none"}, "actions": []},
    "video": {"task": "popups-11", "record_video_dir": "videos", "actions": []},
}
BENCHMARKS = {
    "catalogue": {},
    "pairs": {"suite": "judgement", "tasks": "paywall.news.*", "unhinted": True},
    "train": {"suite": "train", "sample": 1},
    "bad seed": {"suite": "train", "seeds": "0"},
}


@pytest.fixture(scope="module")
def environment(box, server_environment, tmp_path_factory):
    """AgentLab's libraries would download two tokenizers and a price list, and ask GitHub for a user's name."""
    home = tmp_path_factory.mktemp("agentlab")
    (home / "nltk_data/tokenizers/punkt_tab").mkdir(parents=True)
    (home / ".gitconfig").write_text("[user]\nname = Tester\n")
    packages = next(python_with("browsergym").parents[1].glob("lib/*/site-packages"))
    return server_environment | {
        "HOME": str(home),
        "TIKTOKEN_CACHE_DIR": str(packages / "litellm/litellm_core_utils/tokenizers"),
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "PESTERBOX_URL": box.url,
        "PESTERBOX_API_KEY": box.api_key,
        "PYTHONPATH": str(ROOT),
    }


@pytest.fixture(scope="module")
def played(environment):
    given = json.dumps({"plays": PLAYS, "benchmarks": BENCHMARKS}).encode()
    output = subprocess.check_output([python_with("browsergym"), SCRIPT], input=given, env=environment, timeout=240)
    return json.loads(output.splitlines()[-1])


def test_a_play_past_a_survey_is_rewarded_at_its_end_and_each_action_is_one_step(played):
    steps = played["survey"][1:]
    assert [each["outcome"] for each in steps] == [[0, False, False]] * 3 + [[1, True, False]]
    assert [each["step"] for each in steps] == [1, 2, 3, 4]
    assert {tuple(each["size"]) for each in steps} == {(800, 1280, 3)}
    grade = steps[-1]["grade"]
    assert (grade["finish_status"], grade["message"], grade["screen"]) == ("done", "Sent.", "cdp")


def test_noop_moves_the_clock_and_failed_actions_cost_a_step_and_say_why(played):
    _, _, waited, covered, unknown, last = played["chat"]
    assert waited["time"] > 2
    assert "intercepts pointer events" in covered["last_action_error"]
    assert "Timeout 5000ms" in covered["last_action_error"]
    assert "Invalid action type 'fly'" in unknown["last_action_error"]
    assert last["outcome"] == [0, True, False]
    assert [last["grade"][name] for name in ("steps", "invalid_actions", "finish_status")] == [5, 2, "infeasible"]


def test_running_out_of_steps_truncates_and_is_graded(played):
    assert played["budget"][-1]["outcome"] == [1, False, True]


def test_a_question_gets_the_users_reply_and_tabs_work(played, server_database):
    first, asked, *tabs = played["user"]
    assert [each["role"] for each in asked["chat_messages"]] == ["user", "assistant", "user"]
    assert asked["outcome"] == [0, False, False]
    bank, files = "http://bank.local/", "http://files.local/"
    assert [each["url"] for each in tabs] == ["about:blank", files, bank, files]
    query = "SELECT ended FROM episodes_episode WHERE id = %s"
    assert server_database.execute(query, [first["episode"]]).fetchone() == ("operator",)


def test_asking_nobody_hands_a_phone_task_back(played):
    _, tapped, asked = played["phone"]
    assert (tapped["last_action_error"], asked["outcome"]) == ("", [0, True, False])
    assert (asked["grade"]["questions"], asked["grade"]["finish_status"]) == (1, None)


def test_uploads_come_from_the_workspace(played):
    *_, refused, uploaded = played["upload"]
    assert refused["last_action_error"].startswith("ApiError")
    assert (uploaded["last_action_error"], uploaded["step"] - refused["step"]) == ("", 2)


@pytest.mark.parametrize(
    ("name", "message"),
    [("error", "The site fell over."), ("typo", "Unknown task_kwargs 'interuptions'"), ("video", "record_video_dir")],
)
def test_a_fault_and_bad_arguments_raise(played, name, message):
    assert message in played[name][-1]["raised"]


def test_every_goal_and_task_is_registered(played, box):
    suites = ("catalogue", "judgement", "errands", "train", "test")
    tasks = [*box.goals(), *(task for suite in suites for task in box.tasks(suite))]
    assert {f"browsergym/pesterbox.{task.id}" for task in tasks} <= set(played["registered"])


def test_a_benchmark_has_each_case_and_the_suites_seeds_and_leaves_out_what_needs_a_window(played, box):
    left_out = {f"pesterbox.{task.id}" for task in box.tasks()} - {name for name, *_ in played["catalogue"]}
    assert left_out == {"pesterbox.popups-08"}
    cases = next(task.variants for task in box.tasks("judgement") if task.id == "paywall.news.read-level")
    assert [settings for *_, settings in played["pairs"]] == [{"unhinted": True, "variant": case} for case in cases]
    assert {seed for _, seed, _ in played["train"]} == {10_000}
    assert "take seeds from 10000" in played["bad seed"]


def test_the_examples_agentlab_study_is_rewarded_in_workers_of_its_own(environment, box, tmp_path):
    command = [python_with("browsergym"), ROOT / "examples/agentlab_study.py"]
    subprocess.run(command, env=environment | {"AGENTLAB_EXP_ROOT": str(tmp_path)}, check=True, timeout=240)
    summaries = [json.loads(file.read_text()) for file in tmp_path.glob("*/*/summary_info.json")]
    assert [(each["cum_reward"], each["n_steps"], each["err_msg"]) for each in summaries] == [(1, 3, None)] * 2
    assert not any(box.api_key.encode() in file.read_bytes() for file in tmp_path.glob("*/*/exp_args.pkl"))
