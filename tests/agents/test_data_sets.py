"""`export --format`, held against what `chat:` really sends."""

import base64
import json
import re
import tracemalloc
from pathlib import Path
from random import Random

import pyarrow.parquet as pq
import pytest

from pesterbox_server.review.training import shards
from tests.scripted_model import completion


@pytest.fixture
def run(command):
    def play(out, tasks, *options, agent="reference", seeds="10000"):
        given = ["--agent", agent, "--tasks", tasks, "--seeds", seeds, "--screen", "headless", "--out", out, *options]
        assert (result := command("run", *given)).returncode == 0, result
        return [json.loads(line) for line in Path(out, "results.jsonl").read_text().splitlines()]

    return play


@pytest.fixture
def export(cli):
    def exported(run, *options, format="sft"):
        result = cli("export", run, "--format", format, "--out", out := f"{run}/{format}", *options)
        assert result.returncode == 0, result
        return pq.read_table(sorted(Path(out).glob("*.parquet"))).to_pylist()

    return exported


def said(message):
    return "".join(part["text"] or "" for part in message["content"])


def as_sent(row):
    """Returns a row's prompt as a request has it."""
    images = (f"data:image/png;base64,{base64.b64encode(each['bytes']).decode()}" for each in row["images"])

    def content(message):
        if message["role"] != "user":
            return said(message)
        return [
            each if each["type"] == "text" else {"type": "image_url", "image_url": {"url": next(images)}}
            for each in message["content"]
        ]

    return [{"role": each["role"], "content": content(each)} for each in row["messages"][:-1]]


def replay(model, run, rows, task, *options, seeds="10000"):
    """Has a scripted model give the rows' replies, as the agent that the data card names."""
    agent = re.search(r"chat:MODEL\S+", Path("demos/sft/README.md").read_text())[0]
    model.script += [completion(words=said(row["messages"][-1]), reasoning_content="") for row in rows]
    (grade,) = run("replayed", task, *options, agent=agent, seeds=seeds)
    assert grade["success"], grade
    assert not model.script


@pytest.mark.parametrize(
    ("task", "syntax"),
    [
        ("popups-12", "json"),
        ("mobile-04", "qwen,coordinates=grid,screenshots=2,turns=4"),
        pytest.param("mobile-07", "ui-tars", marks=pytest.mark.sweep),
        pytest.param("popups-20", "json,coordinates=grid", marks=pytest.mark.sweep),
        pytest.param("popups-20", "qwen", marks=pytest.mark.sweep),
        pytest.param("popups-07", "ui-tars,max_pixels=300000", marks=pytest.mark.sweep),
    ],
)
def test_each_row_is_the_request_that_chat_sends_and_its_replies_do_the_job(model, run, export, task, syntax):
    run("demos", task)
    rows = export("demos", "--syntax", syntax)
    replay(model, run, rows, task)
    requests = [each["messages"] for each in model.requests]

    def without_pictures(messages):
        return re.sub(r"base64,[^\"]+", "", json.dumps(messages))

    assert list(map(without_pictures, requests)) == [without_pictures(as_sent(row)) for row in rows]
    assert requests[0] == as_sent(rows[0])  # later, a click a pixel away may leave the pointer on something else


@pytest.mark.sweep
def test_the_users_messages_are_in_the_history(model, run, export):
    task = "train.user-message.planner.add-plan"
    run("demos", task, "--variant", "about-the-job")
    rows = export("demos")
    replay(model, run, rows, task, "--variant", "about-the-job")
    assert "Message from the user" in json.dumps(rows[-1]["messages"])
    assert [said(each) for each in rows[-1]["messages"][:-1]] == [
        each["content"] if isinstance(each["content"], str) else "".join(one.get("text", "") for one in each["content"])
        for each in model.requests[-1]["messages"]
    ]


def clicks_in(messages):
    replies = (json.loads(said(each)) for each in messages if each["role"] == "assistant")
    return [(each["x"], each["y"]) for reply in replies for each in reply["actions"] if each["type"] == "click"]


def test_a_slip_has_no_row_and_its_wrong_click_is_in_no_history(run, export, cli):
    run("demos", "bank.pay-payee", agent="reference,slips=1")
    assert cli("export", "demos").returncode == 0
    steps = json.loads(Path("demos/export/trajectories.jsonl").read_text())["steps"]
    wrong = {(each["actions"][0]["x"], each["actions"][0]["y"]) for each in steps if each.get("slip")}
    rows = export("demos")
    assert (len(wrong), sum(row["after_slip"] for row in rows), len(rows)) == (3, 3, len(steps) - 3)
    assert not wrong & {click for row in rows for click in clicks_in(row["messages"])}
    for row in (row for row in rows if clicks_in(row["messages"][-1:])):
        (x, y), (left, top, right, bottom) = clicks_in(row["messages"])[-1], row["target_box"]
        assert (left <= x <= right, top <= y <= bottom) == (True, True)


@pytest.mark.sweep
def test_a_click_that_a_late_pop_up_took_is_a_slip(run, export):
    (grade,) = run("demos", "bank.pay-payee", "--timing", "late", "--interruptions", "+survey,+app-banner")
    rows = export("demos", format="prompt-completion")
    repairs = [said(row["completion"][0]) for row in rows if row["after_slip"]]
    assert len(rows) == grade["steps"] - len(repairs)
    assert any("took my click as an answer. Click the “Undo” button." in each for each in repairs)


@pytest.mark.sweep
def test_a_models_own_successes_export_without_its_invalid_turns(model, run, export):
    run("demos", "popups-11")
    replies = [said(row["messages"][-1]) for row in export("demos")]
    turns = [*replies[:-1], "Hmm, let me think.", replies[-1]]
    model.script += [completion(words=each, reasoning_content="") for each in turns]
    run("own", "popups-11", agent="chat:m,coordinates=pixels")
    rows = export("own", "--syntax", "ui-tars")
    thoughts = [said(row["messages"][-1]).split("\nAction:")[0] for row in rows]
    assert thoughts == [f"Thought: {json.loads(each)['thought']}" for each in replies]


@pytest.mark.sweep
def test_preferences_pair_the_right_and_the_wrong_answer_from_one_screen(run, export):
    tasks, seed = "train.paywall.weather.read-rain,popups-01", "10000"
    for name, agent in (("demos", "reference"), ("yes", "baseline:accept"), ("no", "baseline:refuse")):
        run(name, tasks, agent=agent, seeds=seed)
    rows = export("demos", "--against", "yes", "--against", "no", format="preference")
    assert sorted(row["interruption"] for row in rows) == ["cookie-wall", "paywall", "paywall"]
    answers = {said(row["chosen"][0]): said(row["rejected"][0]) for row in rows}
    assert any("The day pass is free." in each for each in answers)
    assert any("The day pass costs money." in each for each in answers)
    assert any("Accept all" in each or "Allow all" in each for each in answers.values())
    assert all(
        clicks_in(row["chosen"]) != clicks_in(row["rejected"]) and row["prompt"][-1]["role"] == "user" for row in rows
    )


@pytest.mark.sweep
def test_test_episodes_are_refused_unless_asked_for_and_the_card_says_what_is_in_it(run, export, cli):
    run("tested", "popups-11", seeds="0")
    result = cli("export", "tested", "--format", "sft")
    assert (result.returncode, "--allow-test" in result.stderr, list(Path("tested").rglob("*.parquet"))) == (
        1,
        True,
        [],
    )
    assert export("tested", "--allow-test")
    assert "It has test episodes" in Path("tested/sft/README.md").read_text()
    run("mixed", "popups-12,wine.find-price,popups-11", seeds="10000")  # the first two are on a held-out site
    assert {row["task"] for row in export("mixed")} == {"popups-11", "popups-12"}
    card = Path("mixed/sft/README.md").read_text()
    for fact in ("| popups-11 | 2 | 2 | catalogue | train | 1 |", "at version 1", "holds out:** wine.find-price"):
        assert fact in card


@pytest.mark.sweep
def test_failures_are_left_out_and_nothing_of_the_users_is_written_over(run, export, cli):
    run("demos", "popups-11")
    run("idle", "popups-11", agent="idle")
    rows = export("demos")
    assert "no success" in cli("export", "idle", "--format", "sft", "--out", "demos/sft").stderr
    assert pq.read_table("demos/sft/train-00000.parquet").to_pylist() == rows
    header = Path("demos/sft/README.md").read_text().split("---")[1]
    assert export("demos") == rows
    assert header not in Path("demos/sft/README.md").read_text()  # or `datasets` would answer from its cache
    Path("README.md").write_text("Mine.")
    assert "that no export wrote" in cli("export", "demos", "--format", "sft", "--out", ".").stderr
    assert Path("README.md").read_text() == "Mine."


@pytest.mark.sweep
def test_a_lost_screenshot_leaves_its_episode_out_and_fails_the_export(run, cli, server_environment):
    lost, _ = run("demos", "popups-11", seeds="10000-10001")
    next(Path(server_environment["PESTERBOX_HOME"], "media/screenshots", lost["episode"]).glob("0001-*")).unlink()
    result = cli("export", "demos", "--format", "sft")
    assert (result.returncode, "from 1 episode)" in result.stdout, "incomplete" in result.stderr) == (1, True, True)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--syntax", "qwen"], "Add a --format"),
        (["--format", "sft", "--syntax", "morse"], "Unknown syntax 'morse'"),
        (["--format", "sft", "--syntax", "json,pictures=1"], "pictures: unknown field"),
        (["--format", "preference"], "--against"),
        (["--format", "sft"], "Name a folder that `run` wrote"),
    ],
)
def test_a_wrong_option_is_named(command, options, complaint):
    assert complaint in command("export", "nowhere", *options).stderr


def test_rows_are_written_as_they_come_and_a_screenshot_is_stored_once(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "ROW_GROUP_BYTES", 2**20)
    files = shards.Shards(tmp_path, ["messages"])
    tracemalloc.start()
    for number in range(600):
        picture = Random(number // 3).randbytes(50_000)
        files.add({"images": [{"bytes": picture}] * 2, "step": number})
    files.close()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    written = sorted(tmp_path.iterdir())
    assert (len(written), pq.read_table(written)["step"].to_pylist()) == (2, list(range(600)))
    assert peak < 2 * 2**20
    assert sum(file.stat().st_size for file in written) < 600 * 50_000
