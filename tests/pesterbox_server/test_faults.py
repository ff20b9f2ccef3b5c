"""No fault loses a finished grade or an acknowledged event, becomes a score, or leaves anything behind."""

import json
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest

from pesterbox import ApiError
from pesterbox.programs import XVFB
from pesterbox_server.cluster import Cluster
from tests.driving import (
    MANAGE,
    at,
    database_url,
    eventually,
    eventually_none,
    is_alive,
    local_client,
    page_socket,
    put_chat_away,
    typing,
)
from tests.optional_programs import needs

STALLING_AGENT = """
import pathlib, time

def factory(instruction):
    stalls = pathlib.Path("first").exists() and not pathlib.Path("again").exists()
    pathlib.Path("first").touch()

    def act(observation):
        while stalls and not pathlib.Path("go").exists():
            pathlib.Path("stalled").touch()
            time.sleep(0.05)
        return [{"type": "finish"}]

    return act
"""


def browsers_of(process):
    found = []
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # a short-lived one may end while the others are listed
            found += [child] * child.name().startswith(("chrom", "Xvfb"))
    return found


@pytest.mark.sweep
@pytest.mark.usefixtures("box")  # which keeps the cluster up, and stops it in the end
@pytest.mark.parametrize("fault", ["Ctrl-C", "server killed", "client killed"])
def test_a_run_that_is_cut_short_keeps_its_grades_and_a_rerun_does_the_rest(server_environment, cli, tmp_path, fault):
    (tmp_path / "stalling.py").write_text(STALLING_AGENT)
    arguments = ["run", "--agent=stalling.py:factory", "--tasks=popups-11", "--seeds=0-1", "--parallel=1", "--out=out"]
    results = tmp_path / "out/results.jsonl"
    with tempfile.TemporaryDirectory() as temporary:  # a short path, since Chromium makes a socket in it
        run = subprocess.Popen(
            [sys.executable, MANAGE, *arguments],
            env=server_environment | {"TMPDIR": temporary, "PESTERBOX_WARM_WINDOWS": "1"},
            cwd=tmp_path,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job's is ignored
        )
        eventually((tmp_path / "stalled").exists, 180)
        [server] = psutil.Process(run.pid).children()
        browsers, finished = browsers_of(server), results.read_text()
        assert browsers and any(Path(temporary).iterdir())
        if fault == "Ctrl-C":
            run.send_signal(signal.SIGINT)
        else:
            (server if fault == "server killed" else run).kill()
        eventually_none(lambda: [*filter(is_alive, browsers), *Path(temporary).iterdir()])
        (tmp_path / "go").touch()
        complaint = run.communicate(timeout=60)[1]
        eventually(lambda: not is_alive(server), 30)
    status = {"Ctrl-C": 130, "server killed": 1, "client killed": -signal.SIGKILL}[fault]
    assert (run.returncode, "Traceback" in complaint) == (status, False), complaint
    assert fault == "client killed" or "To resume, add --out" in complaint
    assert results.read_text() == finished
    (tmp_path / "again").touch()
    assert cli(*arguments).returncode == 0
    assert results.read_text().startswith(finished)
    grades = [json.loads(line) for line in results.read_text().splitlines()]
    assert [(grade["seed"], grade["status"]) for grade in grades] == [(0, "graded"), (1, "graded")]


@pytest.mark.sweep
@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_server_that_is_stopped_during_a_call_finishes_it_and_exits(
    server_environment, server_database, capfd, hangs_up
):
    with local_client(server_environment) as client, closing(HTTPConnection(urlsplit(client.url).netloc)) as caller:
        server, episode = psutil.Process(client._server.pid), client.start("popups-11", screen="own")
        try:
            with page_socket(client, client.start("popups-11", screen="own")), server_database.transaction():
                server_database.execute("SELECT 1 FROM episodes_episode WHERE id = %s FOR UPDATE", [episode.id])
                key = {"Authorization": f"Bearer {client.api_key}"}
                caller.request("POST", f"/api/v1/episodes/{episode.id}/grade/", headers=key)
                blocked = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
                eventually(lambda: server_database.execute(blocked).fetchone())
                if hangs_up:
                    caller.close()
                    client.tasks()  # by its reply, the server has seen the other connection close
                server.terminate()
                port = urlsplit(client.url).port
                eventually_none(
                    lambda: [e for e in psutil.net_connections() if e.status == "LISTEN" and e.laddr.port == port]
                )
            eventually(lambda: not is_alive(server), 30, complaint=lambda: "The server did not exit.")
        finally:
            server.kill()
    status = server_database.execute("SELECT status FROM episodes_episode WHERE id = %s", [episode.id]).fetchone()
    assert (status, capfd.readouterr().err) == (("graded",), "")


@pytest.mark.sweep
def test_a_browser_killed_during_a_step_makes_an_error(box, server_database):
    server = psutil.Process(box._server.pid)
    before = set(browsers_of(server))
    episode = box.start("popups-01", screen="window")
    with ThreadPoolExecutor() as pool:
        step = pool.submit(episode.step, [{"type": "click", "x": 5, "y": 790, "hold_ms": 2000}] * 40)
        query = "SELECT 1 FROM episodes_episode WHERE id = %s AND steps > 0"
        eventually(lambda: server_database.execute(query, [episode.id]).fetchone())
        for process in set(browsers_of(server)) - before:
            with suppress(psutil.NoSuchProcess):
                if process.name() != "Xvfb":
                    process.kill()
        assert step.result().done
    grade = episode.grade()
    assert (grade.status, grade.score, 0 < grade.steps < 40) == ("error", None, True)


def test_two_steps_sent_at_once_run_one_after_the_other(start):
    episode = start("popups-11", screen="own")
    lists = [[{"type": "write_file", "path": f"{name}.txt"}] * 10 for name in "ab"]
    with ThreadPoolExecutor() as pool:
        assert sorted(each.step for each in pool.map(episode.step, lists)) == [10, 20]
    written = "".join(event.payload["path"][0] for event in episode.events() if event.name == "file.written")
    assert written in ("a" * 10 + "b" * 10, "b" * 10 + "a" * 10)


@pytest.mark.sweep
@needs(XVFB)
def test_an_episode_whose_client_walks_away_is_graded_and_its_browser_closed(server_environment, server_database):
    with local_client(server_environment, PESTERBOX_IDLE_SECONDS="1") as client:
        episode = client.start("popups-11")
        browsers = browsers_of(psutil.Process(client._server.pid))
        query = "SELECT 1 FROM episodes_episode WHERE id = %s AND status = 'graded'"
        eventually(lambda: server_database.execute(query, [episode.id]).fetchone())
        eventually_none(lambda: [*filter(is_alive, browsers)])
        assert (episode.grade().ended, episode.grade().score) == ("abandoned", 0)


def restart_postgresql(home, mode):
    cluster = Cluster(home)
    cluster._run("pg_ctl", home / "postgres", "stop", f"--mode={mode}")
    cluster._start()


@pytest.mark.sweep
def test_a_restart_of_postgresql_between_steps_costs_no_episode_on_any_worker(server_environment, tmp_path):
    with local_client(server_environment, PESTERBOX_HOME=str(tmp_path)) as client:
        episodes = [client.start("popups-11", screen="headless") for _ in range(2)]
        for mode in ("fast", "immediate"):
            restart_postgresql(tmp_path, mode)
            assert not any(each.step({"type": "key", "keys": "F5"}).done for each in episodes)
        assert [each.grade().status for each in episodes] == ["graded", "graded"]


@pytest.mark.sweep
def test_a_restart_of_postgresql_makes_an_error_of_the_episode_that_lost_a_request(server_environment, tmp_path):
    with local_client(server_environment, PESTERBOX_HOME=str(tmp_path)) as client, ThreadPoolExecutor() as pool:
        finished = client.start("popups-11", screen="own")
        grade = finished.grade()
        bystander = client.start("popups-11", screen="own")
        bystander.write_file("notes.txt", "acknowledged")
        victim = put_chat_away(client.start("popups-11", screen="headless", tree=True))
        victim.step([at(victim, "Meter reading"), typing("48213")])
        # The form's request is held at this lock, and so is under way when the server goes.
        holder = psycopg.connect(database_url(tmp_path))
        holder.execute("LOCK episodes_cookiejar")
        submitting = pool.submit(victim.step, typing("\n"))
        eventually(lambda: holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        restart_postgresql(tmp_path, "immediate")
        holder.close()
        if error := submitting.exception():
            assert isinstance(error, ApiError) and error.code == "database_failed"
        lost = victim.grade()
        assert (lost.status, lost.score, "PostgreSQL failed" in lost.error) == ("error", None, True), lost
        assert finished.grade() == grade
        assert [event.name for event in bystander.events()] == ["file.written"]
        assert bystander.grade().status == client.start("popups-11", screen="headless").grade().status == "graded"
