"""What a screen has started goes with its owner, at whatever moment that is killed."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from pesterbox.programs import XVFB
from tests.driving import MANAGE, eventually_none, is_alive
from tests.optional_programs import needs

pytestmark = pytest.mark.sweep

OWNER = """
import asyncio, contextlib, os, pathlib, time
from pesterbox_server.screens.browser import Browser, scratch_folder, start_xvfb

def stall():
    print(flush=True)
    time.sleep(600)

def stall_once_a_folder_is_made(mkdir=os.mkdir):
    os.mkdir = lambda *arguments: (mkdir(*arguments), stall())

async def start_a_deaf_browser(undo):
    folder = pathlib.Path(os.environ["TMPDIR"])
    await Browser.start(undo, folder, ["/bin/sh", "-c", "trap '' TERM; sleep 600 & echo; wait"], dict(os.environ))
    while not (folder / "browser.log").read_text():
        time.sleep(0.01)

async def main(undo):
    {work}
    stall()

asyncio.run(main(contextlib.AsyncExitStack()))
"""


def kill_owner_after(work, folder):
    """Returns the processes that it had started."""
    command, environment = [sys.executable, "-c", OWNER.format(work=work)], os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen(command, env=environment, cwd=Path(MANAGE).parent, stdout=subprocess.PIPE) as owner:
        try:
            assert owner.stdout.readline()
            return psutil.Process(owner.pid).children(recursive=True)
        finally:
            owner.kill()


def assert_all_end(processes):
    assert processes
    try:
        eventually_none(lambda: [*filter(is_alive, processes)])
    finally:
        for process in filter(is_alive, processes):
            process.kill()


@needs(XVFB)
def test_an_x_server_that_never_had_a_client(tmp_path):
    assert_all_end(kill_owner_after("await start_xvfb(undo, 64, 64)", tmp_path))


def test_a_browser_that_heeds_neither_its_pipe_nor_sigterm(tmp_path):
    assert_all_end(kill_owner_after("await start_a_deaf_browser(undo)", tmp_path))


def test_a_folder_that_has_only_just_been_made(tmp_path):
    kill_owner_after("stall_once_a_folder_is_made(); scratch_folder(undo)", tmp_path)
    eventually_none(lambda: [*tmp_path.iterdir()])
