"""Episodes with the simulated phone, through a real server."""

import json
import os
import signal
import time

import psutil
import pytest

from pesterbox.errors import ApiError
from tests.driving import command_of, eventually, local_client, navigate, wait, workers_of

RECENTS = {"type": "system", "button": "recents"}
TASKS = {"PESTERBOX_TASKS": "tests.screens.device_tasks"}


@pytest.fixture(scope="module")
def box(server_environment):
    with local_client(server_environment, **TASKS) as client:
        yield client


def shown(episode, screen="phone"):
    return episode.observation.screens[screen].tree


def headless_browsers(client):
    return [child for worker in workers_of(client) for child in worker.children() if "--headless" in command_of(child)]


def test_a_phone_episode_has_only_a_phone(start):
    episode = start("devices-01")
    assert {name: shot.to_pillow().size for name, shot in episode.observation.screens.items()} == {"phone": (618, 1374)}
    assert episode.instruction == "Look at notes.md."
    with pytest.raises(ApiError, match="has no browser"):
        episode.step({**RECENTS, "screen": "browser"})
    grade = episode.grade()
    assert (grade.status, grade.screen, grade.backend) == ("graded", "headless", "simulated")


def test_a_task_that_needs_real_prompts_refuses_the_headless_screen(start):
    with pytest.raises(ApiError, match="can't be played on 'headless'"):
        start("popups-08", screen="headless")


def test_one_phone_does_not_move_another(start):
    first, second = start("devices-01"), start("devices-01")
    home = shown(first)
    first.step(RECENTS)
    second.step(wait(0))
    assert shown(first) != home == shown(second)


def test_an_action_goes_to_the_screen_that_it_names_or_else_the_first(start):
    episode = start("devices-02", screen="window")
    assert list(episode.observation.screens) == ["browser", "phone"]
    phone = shown(episode)
    assert episode.step(navigate("files.local/notes.md")).url == "http://files.local/notes.md"
    assert shown(episode) == phone
    browser = shown(episode, "browser")
    episode.step({**RECENTS, "screen": "phone"})
    assert (shown(episode) != phone, shown(episode, "browser") == browser) == (True, True)


@pytest.mark.sweep
def test_the_window_cannot_open_the_phone(start):
    episode = start("devices-02", screen="window")
    with pytest.raises(ApiError, match="not on a sandbox site"):
        episode.step(navigate("phone.local"))
    episode.step([{"type": "key", "keys": "ctrl+l"}, {"type": "type", "text": "http://phone.local/\n"}])
    assert "Navigation bar" in [each.name for each in shown(episode).walk()]
    assert "Navigation bar" not in [each.name for each in shown(episode, "browser").walk()]
    assert "phone.local" in episode.observation.url + shown(episode, "browser").name


def test_on_its_own_screen_the_instruction_gives_the_phone(start):
    episode = start("devices-02", screen="own")
    origin = episode.url.partition("/_/")[0].replace("files.", "phone.")
    assert episode.instruction.endswith(f"The phone is at {origin}/.")


def test_a_dead_browser_makes_errors_of_its_episodes_and_is_replaced(start, box):
    episodes = start("devices-01"), start("devices-01")
    for browser in headless_browsers(box):
        os.killpg(os.getpgid(browser.pid), signal.SIGKILL)  # the child may be only a script that started it
    assert episodes[0].step(RECENTS).done
    assert [(grade.status, grade.score) for grade in (each.grade() for each in episodes)] == [("error", None)] * 2
    assert start("devices-01").grade().status == "graded"


@pytest.mark.sweep
def test_the_browser_dies_with_its_server(server_environment):
    with local_client(server_environment, **TASKS) as client:
        client.start("devices-01")
        [browser] = headless_browsers(client)
        browser.parent().kill()
        eventually(lambda: not browser.is_running() or browser.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.sweep
def test_a_server_that_is_told_twice_to_stop_ends_its_episodes_and_exits(server_environment, server_database):
    with local_client(server_environment, **TASKS) as client:
        episode, server = client.start("devices-01"), client._server._process
        with server_database.transaction():  # the first stop waits at this lock until the second has come
            server_database.execute("SELECT FROM episodes_episode WHERE id = %s FOR UPDATE", [episode.id])
            server.terminate()
            eventually(lambda: server_database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
            server.stdin.close()
            server.stdin = None
            time.sleep(0.5)
        try:
            assert server.wait(60) == 0
        finally:
            server.kill()
    status = server_database.execute("SELECT status FROM episodes_episode WHERE id = %s", [episode.id]).fetchone()
    assert status == ("error",)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "agent", ["idle", *(pytest.param(each, marks=pytest.mark.sweep) for each in ("reference", "random"))]
)
def test_the_built_in_agents_play_a_phone_with_no_x_server(cli, tmp_path, agent):
    result = cli("run", "--agent", agent, "--tasks", "devices-01", "--out", "out", PESTERBOX_XVFB="/absent", **TASKS)
    assert result.returncode == 0, result
    assert json.loads((tmp_path / "out/results.jsonl").read_text())["steps"] > 1
