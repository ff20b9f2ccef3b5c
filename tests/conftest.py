import asyncio
import os
import socket
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from unittest import mock

import psycopg
import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings
from selenium import webdriver

from grading.registry import registered
from pesterbox import AsyncClient, Client, PesterboxError, programs
from pesterbox.agents import sources
from pesterbox.messages import StartRequest
from pesterbox.user import User
from pesterbox_server.database import open_database
from pesterbox_server.runner import lifecycle
from pesterbox_server.runner.players import find_factory
from tests import pairs
from tests.driving import MANAGE, database_url, local_client
from tests.optional_programs import path_or_skip
from tests.thumb import Thumb
from tests.visitor import Visitor

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A quick run covers the shared parts, and leaves out each site's, app's and task's own scenarios.
SCENARIO_FOLDERS = ("machines", "sandbox_sites", "sandbox_devices", "task_catalogue")
SHARED_AMONG_THEM = ("test_every_task.py", "test_formats.py", "test_permissions.py", "test_system.py")
# Each of these needs a server, if only a scripted model, and takes seconds just to import its libraries.
WITH_LARGE_LIBRARIES = (
    "test_adapters.py",
    "test_chat_agent.py",
    "test_data_sets.py",
    "test_model_failures.py",
    "test_gym.py",
    "test_many_machines.py",
    "test_mcp.py",
    "test_schema.py",
    "test_user_messages.py",
    "test_vendors.py",
)
# These give several servers, a whole task on a stand-in for a real device, or a window.
SWEEP_FIXTURES = {"services", "operate", "trial", "window_episode"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip whatever is slow or needs a browser or a server")
    parser.addoption("--sweeps", action="store_true", help="run the long sweeps, and nothing else")


def pytest_configure(config):
    if config.option.quick:
        config.option.markexpr = "not browser and not slow and not sweep"
    elif not config.option.markexpr:
        config.option.markexpr = "sweep" if config.option.sweeps else "not sweep"


def pytest_xdist_auto_num_workers(config):
    """A test with a browser often waits for a frame, so one more worker than there are cores keeps them busy."""
    return os.cpu_count() + (not config.option.quick)


def pytest_ignore_collect(collection_path, config):
    if config.option.quick and (is_scenario(collection_path) or collection_path.name in WITH_LARGE_LIBRARIES):
        return True
    return None


def is_scenario(path):
    return path.parent.name in SCENARIO_FOLDERS and path.name not in SHARED_AMONG_THEM


def is_sweep(item):
    """Returns whether a test belongs in the sweeps without being marked so."""
    is_on_window = hasattr(item, "callspec") and item.callspec.params.get("screen") == "window"
    is_second_play = is_scenario(item.path) and "box" in item.fixturenames  # its task's reference is the first
    return is_on_window or is_second_play or not SWEEP_FIXTURES.isdisjoint(item.fixturenames)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"server_environment", "chrome"} & set(item.fixturenames):
            item.add_marker("browser")
        if is_sweep(item):
            item.add_marker("sweep")


def skip_if_xvfb_is_absent():
    """Skips a test that failed only because it asked for a window, here or on a server, and there is no Xvfb."""
    try:
        return (yield)
    except PesterboxError as error:
        if not programs.XVFB.find() and str(error) == programs.XVFB.advice:
            pytest.skip(str(error))
        raise


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    return (yield from skip_if_xvfb_is_absent())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    return (yield from skip_if_xvfb_is_absent())


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    open_database(migrate=False)


@pytest.fixture(scope="session", autouse=True)
def no_adb_server():
    """Points adb at a port that we hold and never answer, so that no test can reach a developer's own phone."""
    with socket.socket() as held, pytest.MonkeyPatch.context() as patch:
        held.bind(("127.0.0.1", 0))
        patch.setenv("ANDROID_ADB_SERVER_HOST", "127.0.0.1")
        patch.setenv("ANDROID_ADB_SERVER_PORT", str(held.getsockname()[1]))
        yield


@pytest.fixture
def visit(db):
    """Starts an episode of a task, and gives its `Visitor`, which has not yet opened a page."""

    def start(task, seed=0, **options):
        return Visitor(lifecycle.create(StartRequest(task=task, seed=seed, **options), lifecycle.Origin(port="8000")))

    return start


@pytest.fixture(scope="session")
def server_environment(tmp_path_factory):
    """For the real servers and commands that tests start, which share one home folder."""
    environment = {**os.environ, "PESTERBOX_HOME": str(tmp_path_factory.mktemp("home"))}
    environment["PESTERBOX_WARM_WINDOWS"] = "0"  # few tests would use the spare
    environment["PESTERBOX_WORKERS"] = "2"  # whatever the machine's cores
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    return environment


@pytest.fixture(scope="session")
def box(server_environment):
    """A client of a real server, whose episodes have real Chromium."""
    with local_client(server_environment) as client:
        yield client


@pytest.fixture(scope="session")
def pair_box(server_environment):
    """A client of a real server that also has the tests' own pair."""
    with local_client(server_environment, PESTERBOX_TASKS=pairs.MODULE) as client:
        yield client


@pytest.fixture
def pair(settings):
    """Registers the tests' own pair in this process."""
    settings.TASK_PACKAGES = [*settings.TASK_PACKAGES, pairs.MODULE]
    registered.cache_clear()
    yield registered()[pairs.PAIR]
    registered.cache_clear()


@pytest.fixture
def server_database(box, server_environment):
    """A connection to the database of `box`."""
    with psycopg.connect(database_url(Path(server_environment["PESTERBOX_HOME"])), autocommit=True) as connection:
        yield connection


@pytest.fixture
def start(box):
    """Starts episodes, by default headless and with the tree, and ends them after the test."""
    episodes = []

    def start(task="popups-11", seed=0, **settings):
        screen = None if settings.keys() & {"backend", "device"} else "headless"
        episodes.append(box.start(task, seed, **{"tree": True, "screen": screen, **settings}))
        return episodes[-1]

    yield start
    for episode in episodes:
        episode.grade()


@pytest.fixture
def play_script(box):
    """Gives an episode's `User` to an async function, and checks that the episode is graded."""

    async def run(task, script):
        async with AsyncClient(box.url, box.api_key) as client:
            episode = await client.start(task, tree=True, max_steps=100)
            await script(User(episode))
            assert (await episode.grade()).status == "graded"

    return lambda task, script: asyncio.run(run(task, script))


@pytest.fixture
def chrome():
    """A browser of the caller's own, driven by Selenium."""
    options = webdriver.ChromeOptions()
    options.binary_location = str(programs.CHROME.require())
    quiet = ("--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server")
    for flag in ("--headless", "--window-size=1280,900", *quiet, *programs.chrome_sandbox_flags()):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(path_or_skip(programs.CHROMEDRIVER))) as driver:
        driver.implicitly_wait(20)
        yield driver


@pytest.fixture
def shared_server(box, monkeypatch):
    """Makes `Client.local()` connect to `box`, in place of starting a server. Reports can't read its database."""
    for client in (Client, AsyncClient):
        monkeypatch.setattr(client, "local", partial(client, box.url, box.api_key))
    monkeypatch.setattr("pesterbox_server.management.commands.run.open_records", lambda _: False)


@pytest.fixture
def command(shared_server, tmp_path, monkeypatch):
    """Does what `cli` does, but in this process and on `box`. Its variables reach neither the settings nor `box`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sources, "imported", {})

    def run(*arguments, **variables):
        status, output, errors = 0, StringIO(), StringIO()
        with mock.patch.dict(os.environ, variables), redirect_stdout(output), redirect_stderr(errors):
            try:
                call_command(*map(str, arguments))
            except PesterboxError as error:
                status = 1
                print(f"pesterbox: {error}", file=errors)
        return subprocess.CompletedProcess(arguments, status, output.getvalue(), errors.getvalue())

    yield run
    find_factory.cache_clear()  # a model's factory holds its server's address
    for agent in tmp_path.glob("*.py"):
        sys.modules.pop(agent.stem, None)


@pytest.fixture
def cli(server_environment, tmp_path):
    """Runs a command as a process, in an empty folder. Keywords are environment variables."""

    def run(*arguments, **variables):
        return subprocess.run(
            [sys.executable, MANAGE, *map(str, arguments)],
            env={**server_environment, **variables},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


@pytest.fixture
def thumb(db):
    """Starts an episode, by default of a task that leaves the phone as it comes, and gives its `Thumb`."""

    def start(task="popups-11", seed=0, **options):
        return Thumb(lifecycle.create(StartRequest(task=task, seed=seed, **options), lifecycle.Origin(port="8000")))

    return start
