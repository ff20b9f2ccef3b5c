"""The private cluster and the browsers live exactly as long as someone needs them."""

import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import psutil
import pytest

from pesterbox import Client
from pesterbox.programs import XVFB
from pesterbox_server.cluster import Cluster
from tests.driving import MANAGE, command_of, eventually, is_alive, local_client, see, wait, workers_of
from tests.optional_programs import needs


@pytest.mark.sweep
def test_two_commands_share_a_new_home_and_the_last_one_out_stops_the_cluster(server_environment, tmp_path):
    home = tmp_path / ("a long name with spaces and é " * 4)
    environment = {**server_environment, "PESTERBOX_HOME": str(home)}
    command = [sys.executable, MANAGE, "migrate", "--verbosity=0"]
    other = subprocess.Popen(command, env=environment)
    with local_client(environment) as client:
        assert other.wait() == 0
        episode = client.start("popups-11", screen="own")
        grade = episode.grade("São João")
        assert (home / "api_key").stat().st_mode & 0o777 == 0o600
    assert not (home / "postgres/postmaster.pid").exists()
    with local_client(environment) as client:
        episode._send = client.send
        assert episode.grade() == grade


@pytest.mark.sweep
def test_database_url_is_used_instead_of_a_private_cluster(box, server_environment, tmp_path):
    sockets = Cluster(Path(server_environment["PESTERBOX_HOME"]).resolve()).connection_settings["HOST"]
    url = f"postgres://pesterbox@{quote(sockets, safe='')}/postgres"
    with local_client(server_environment, DATABASE_URL=url, PESTERBOX_HOME=str(tmp_path)) as client:
        episode = client.start("popups-11", screen="own")
    episode._send = box.send
    assert episode.grade().status == "graded"
    assert not (tmp_path / "postgres").exists()


def test_a_users_modules_do_not_break_the_local_server(box, server_environment, tmp_path):
    for name in ("grading", "runner", "secrets_of_mine"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    script = "from pesterbox import Client\nwith Client.local() as box: print(len(box.tasks()))"
    environment = {**server_environment, "PYTHONPATH": f"{tmp_path}:{Path(MANAGE).parent}"}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=tmp_path)
    assert int(output) == len(box.tasks())


@pytest.mark.sweep
@pytest.mark.usefixtures("box")  # which keeps the cluster up, and stops it in the end
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
@needs(XVFB)
def test_browsers_die_with_their_server(server_environment, tmp_path_factory, how):
    with local_client(server_environment, PESTERBOX_WARM_WINDOWS="1") as client:
        client.start("popups-11")
        server = psutil.Process(client._server._process.pid)
        children = server.children(recursive=True)
        assert {"Xvfb"} < {child.name() for child in children}
        server.send_signal(how)
        eventually(lambda: not any(map(is_alive, children)))


@pytest.mark.sweep
@pytest.mark.parametrize("victim", ["browser", "renderer", "Xvfb"])
@needs(XVFB)
def test_a_crash_is_an_error_and_never_a_score(box, victim):
    def children():
        return {child for worker in workers_of(box) for child in worker.children()}

    before = children()
    episode = box.start("popups-11")
    started = [child for child in children() - before if child.name() != "sh"]
    [xvfb, browser] = sorted(started, key=lambda process: process.name() != "Xvfb")
    renderers = [
        child for child in browser.children(recursive=True) if "--type=renderer" in " ".join(command_of(child))
    ]
    for process in (victims := {"browser": [browser], "renderer": renderers, "Xvfb": [xvfb]}[victim]):
        process.kill()
    assert victims
    eventually(lambda: not any(map(is_alive, victims)))
    assert episode.step([wait(1), {"type": "finish"}]).done
    grade = episode.grade()
    assert (grade.status, grade.score, grade.success, grade.reward) == ("error", None, None, None)
    eventually(lambda: not is_alive(xvfb) and not is_alive(browser))


@pytest.mark.sweep
def test_runserver_plays_an_episode_and_ends_it_as_an_error_when_stopped(box, server_environment):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, MANAGE, "runserver", "--noreload", address]
    with subprocess.Popen(command, env=server_environment) as server:
        try:
            eventually(lambda: any(each.status == "LISTEN" for each in psutil.Process(server.pid).net_connections()))
            with Client(f"http://{address}", box.api_key) as client:
                episode = client.start("popups-11", screen="headless", tree=True)
                assert see(episode, "Meter reading")
        finally:
            server.terminate()
    episode._send = box.send
    assert episode.grade().error == "The server stopped before the episode ended."
