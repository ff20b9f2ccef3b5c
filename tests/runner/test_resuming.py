"""A folder of results counts each episode once, and only beside others that are comparable."""

import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import call_command

from grading.registry import find_task
from pesterbox.errors import PesterboxError
from pesterbox_server.review.report import Report
from pesterbox_server.runner.batch import Job, never_started, screen_for
from pesterbox_server.runner.results import Results, read_results, stream_results
from pesterbox_server.runner.resuming import resume
from tests.driving import MANAGE, eventually

RELEASED_RUN = Path(__file__).parent / "released_run"  # as 0.1.0 wrote it
WAITING_AGENT = """
import pathlib, time
from prompts import WORDS

def factory(instruction):
    pathlib.Path("playing").touch()
    while not pathlib.Path("go").exists():
        time.sleep(0.05)
    return lambda observation: [{"type": "finish", "message": WORDS}]
"""


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.name != ".lock"}


def job(task="popups-11", seed=0, screen=None, agent="idle", **options):
    return Job(find_task(task), seed, "default", agent, screen_for(find_task(task), screen), **options)


def play(folder, *jobs, asked=None, **outcome):
    """Resumes the folder, gives each missing job a grade, and returns those jobs' seeds."""
    with closing(Results(folder)) as results:
        missing = resume(results, jobs, asked, lambda agent: agent == jobs[0].agent)
        for each in missing:
            results.add(never_started(each, "").model_copy(update={"status": "graded", "score": 0} | outcome))
    return [each.seed for each in missing]


@pytest.mark.sweep
def test_a_second_run_is_refused_at_once_and_so_is_an_edited_agent(cli, server_environment, tmp_path):
    sources = {"mine.py": WAITING_AGENT, "prompts.py": "WORDS = 'Done.'"}
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    arguments = ["run", "--agent=mine.py:factory", "--tasks=mobile-02", "--out=out"]
    with subprocess.Popen([sys.executable, MANAGE, *arguments], env=server_environment, cwd=tmp_path) as first:
        try:
            eventually((tmp_path / "playing").exists, 180)
            second = cli("run", "--agent=idle", "--tasks=mobile-02", "--out=out")
        finally:
            (tmp_path / "go").touch()
    assert (first.returncode, second.returncode) == (0, 1)
    assert "Another command is writing to out" in second.stderr
    assert [grade.message for grade in read_results(tmp_path / "out")] == ["Done."]

    before = contents(tmp_path / "out")
    for name, source in sources.items():
        (tmp_path / name).write_text(source + "\nEDITED = True")
        refusal = cli(*arguments, "--seeds=0-1")
        assert (refusal.returncode, f": {name} has changed. Choose another --out" in refusal.stderr) == (1, True)
        assert contents(tmp_path / "out") == before
        (tmp_path / name).write_text(source)
    assert cli(*arguments).returncode == 0


@pytest.mark.parametrize("command", ["run --agent idle --out", "verify --out", "mcp popups-11 --out", "regrade"])
def test_no_command_writes_to_a_folder_that_is_held(tmp_path, command):
    play(tmp_path, job())
    with closing(Results(tmp_path)), pytest.raises(PesterboxError, match="Another command is writing"):
        call_command(*command.split(), tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_results_that_an_editor_saved_again_are_read_whole(tmp_path, encoding, newline):
    message = "Café\r\u2028日本"
    play(tmp_path, job(seed=0), job(seed=1), message=message)
    file = tmp_path / "results.jsonl"
    file.write_text(file.read_text("utf-8"), encoding, newline=newline)
    for read in (read_results, stream_results):
        assert [(grade.seed, grade.message) for grade in read(tmp_path)] == [(0, message), (1, message)]


def test_mcp_servers_share_a_folder_with_each_other_but_not_with_a_run(tmp_path):
    first, second = (closing(Results(tmp_path, shared=True)) for _ in range(2))
    with first, second, pytest.raises(PesterboxError, match="Another command is writing"):
        Results(tmp_path)
    play(tmp_path, job())
    with pytest.raises(PesterboxError, match="holds the results of `run`"):
        call_command("mcp", "popups-11", "--out", tmp_path)


@pytest.mark.parametrize("task", ["popups-11", "popups-02"], ids=["the same task", "another task"])
@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({"task_version": 0}, "the version of popups-11 was 0, and is now"),
        ({"verifier_version": 99}, "the version of popups-11 was 99"),
        ({"screen": "own"}, "the screen of popups-11 was own, and is now"),
        ({"clock": "realtime"}, "the clock of popups-11 was realtime, and is now stepped"),
        ({"backend": "adb"}, "the backend of popups-11 was adb"),
        ({"task": "retired-01"}, "retired-01 is no longer a task"),
        ({"agent": "theirs"}, "holds the results of 'theirs'"),
    ],
)
def test_scores_that_are_not_comparable_are_never_pooled(tmp_path, task, stored, cause):
    play(tmp_path, job(), **stored)
    before = contents(tmp_path)
    with pytest.raises(PesterboxError, match=f"{cause}.*Choose another --out"):
        play(tmp_path, job(task, seed=1))
    assert contents(tmp_path) == before


def test_another_screen_or_a_device_is_refused(tmp_path):
    play(tmp_path, job(screen="headless"), job("mobile-04", screen="headless"), asked="headless")
    with pytest.raises(PesterboxError, match="popups-11 was headless, and is now window"):
        call_command("run", "--agent=idle", "--tasks=popups-02", "--screen=window", "--out", tmp_path)
    with pytest.raises(PesterboxError, match="can't be resumed"):
        play(tmp_path, job("mobile-04", device="adb:emulator-5554"), asked="headless")


def test_verify_does_not_join_an_agents_run(tmp_path):
    play(tmp_path, job(agent="random"))
    with pytest.raises(PesterboxError, match="holds the results of 'random'"):
        call_command("verify", "--tasks=popups-11", "--out", tmp_path)


def test_more_seeds_tasks_and_interruption_settings_join_a_run(tmp_path):
    assert play(tmp_path, job()) == [0]
    assert play(tmp_path, job(), job(seed=1), job("mobile-02", 2), replace(job(), interruptions="none")) == [1, 2, 0]


def test_errors_make_way_for_a_run_with_other_settings(tmp_path):
    play(tmp_path, job(screen="window"), asked="window", status="error", score=None)
    assert play(tmp_path, job(screen="headless"), asked="headless") == [0]
    assert [(grade.screen, grade.status) for grade in read_results(tmp_path)] == [("headless", "graded")]


def test_a_worker_refuses_a_job_for_other_code_than_it_loaded():
    dumped = job(agent="reference").dump()
    assert Job.load(dumped) == job(agent="reference")
    with pytest.raises(PesterboxError, match=r"loaded another task_catalogue/popups/\w+\.py"):
        Job.load(dumped | {"sources": dict.fromkeys(dumped["sources"], "edited")})


def test_a_released_run_is_read_and_reported_but_not_added_to(tmp_path, capsys, settings):
    settings.HOME = tmp_path / "home with no database"
    folder = shutil.copytree(RELEASED_RUN, tmp_path / "run")
    with pytest.raises(PesterboxError, match=r"no sources\.json to say which code played\. Choose another --out"):
        call_command("run", "--agent=idle", "--tasks=mobile-02", "--seeds=0-1", "--out", folder)
    assert contents(folder) == contents(RELEASED_RUN)
    call_command("compare", folder, folder)
    assert "mobile-02 1 0.00 0.00" in " ".join(capsys.readouterr().out.split())
    call_command("export", folder, "--csv-only")
    assert "mobile-02" in (folder / "export/results.csv").read_text()
    assert "mobile-02" in Report(read_results(folder)).write(folder).read_text()
