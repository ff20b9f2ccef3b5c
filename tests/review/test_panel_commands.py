"""The commands that serve the panel open a browser, and stop when they are told to."""

import subprocess
import sys
from pathlib import Path

import pytest

from pesterbox import programs
from tests.driving import eventually
from tests.optional_programs import needs
from tests.review.browsing import button, find, printed_link, running
from tests.scripted_model import ScriptedModel, completion

STOPPING_SERVER = Path(__file__).with_name("stopping_server.py")
STOP_TIMEOUT = 60
"""This is less than a browser is given to start, for which a server must not wait."""
BROWSER = """#!/bin/sh
for link; do :; done
echo "$link" > "$0.new" && mv "$0.new" "$0.link"
while kill -0 $PPID 2>/dev/null; do sleep 0.2; done
"""


@pytest.fixture
def browser(tmp_path):
    """A program that notes its last argument and, as a browser does, stays until the command has ended."""
    program = tmp_path / "browser"
    program.write_text(BROWSER)
    program.chmod(0o755)
    return program


def opened_by(browser):
    eventually((noted := browser.with_suffix(".link")).exists)
    return noted.read_text().strip()


@pytest.mark.usefixtures("box")
def test_play_opens_chrome_on_a_display(server_environment, browser, chrome):
    with running(server_environment, "play", "popups-11", DISPLAY=":unused", PESTERBOX_CHROME=str(browser)):
        chrome.get(opened_by(browser))
        assert "submit the meter reading 48213" in find(chrome, ".instruction").text
        assert button(chrome, "Finish")


def test_review_opens_the_browser_that_is_named_on_a_models_reasoning(server_environment, command, browser, chrome):
    with ScriptedModel() as model:
        model.script += [
            completion({"type": "wait", "seconds": 1}, reasoning_content="The <b>form</b> may still be loading."),
            completion({"type": "finish"}, reasoning_content="I give up."),
        ]
        agent = f"chat:scripted,coordinates=pixels,base_url={model.url}/v1"
        command("run", "--agent", agent, "--tasks", "popups-11", "--screen", "headless", "--out", "out", no_proxy="*")
        model.shutdown()
    with running(server_environment, "review", "out", BROWSER=str(browser)):
        chrome.get(opened_by(browser))
        for step, reasoning in ((1, "The <b>form</b> may still be loading."), (2, "I give up.")):
            find(chrome, f"[data-anchor=step-{step}] .label").click()
            assert reasoning in find(chrome, ".turn[aria-current] .reasoning").text
            assert find(chrome, ".turn[aria-current] .tokens").text == "100 tokens in, 7 out"


@pytest.mark.sweep
@needs(programs.XVFB)
@pytest.mark.parametrize("moment", ["before the browser opens", "while it opens"])
def test_sigterm_as_the_reference_starts_stops_the_server(server_environment, server_database, chrome, moment):
    arguments = [sys.executable, STOPPING_SERVER, moment, "serve", "--port", "0", "--workers", "1"]
    environment = server_environment | {"PYTHONPATH": str(STOPPING_SERVER.parents[2])}
    with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            chrome.get(printed_link(server))
            find(chrome, "a[href$='/popups-11/']").click()
            button(chrome, "Watch the reference").click()
            assert server.wait(STOP_TIMEOUT) == 0
        finally:
            server.kill()
    latest = "SELECT status, error FROM episodes_episode ORDER BY started_at DESC"
    status, error = server_database.execute(latest).fetchone()
    assert status == "error"
    assert "The server stopped" in error
