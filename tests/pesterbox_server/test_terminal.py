"""No command lets a terminal obey text that came from elsewhere."""

import io
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from pesterbox.terminal import EscapingStream
from pesterbox_server.runner.results import write_results
from tests.driving import MANAGE
from tests.review.grades import grade

TRAP = "\x1b]0;title\x07\x9b2J\u202e"
SPELT = r"\u001b]0;title\u0007\u009b2J\u202e"
NOISY_AGENT = f"""
import logging, threading

def factory(instruction):
    print("printed", {TRAP!r})
    logging.warning("logged %s", {TRAP!r})
    thread = threading.Thread(target=getattr, args=(0, "thread " + {TRAP!r}))
    thread.start()
    thread.join()
    raise ValueError("raised " + {TRAP!r})
"""


def test_plain_text_is_unchanged_and_json_keeps_its_meaning():
    plain, as_json = "São João 👩‍🔬\tשלום\r\n", json.dumps(TRAP + "\x7f", ensure_ascii=False)
    EscapingStream(written := io.StringIO()).writelines([plain, "over\rwritten\udc9b\n", as_json])
    first, second, third = written.getvalue().split("\n")
    assert (first + "\n", second) == (plain, r"over\u000dwritten\udc9b")
    assert (third.isascii(), json.loads(third)) == (True, TRAP + "\x7f")


@pytest.mark.sweep
def test_a_run_on_a_terminal_draws_its_bar_and_spells_out_the_agents_escapes(server_environment, tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY_AGENT)
    command = [sys.executable, MANAGE, "run", "--agent=noisy.py:factory", "--tasks=mobile-02"]
    environment = server_environment | {"TERM": "xterm", "COLUMNS": "300"}
    ours, theirs = pty.openpty()
    received = b""
    with subprocess.Popen(command, env=environment, cwd=tmp_path, stdout=theirs, stderr=theirs), suppress(OSError):
        os.close(theirs)
        while chunk := os.read(ours, 4096):
            received += chunk
    os.close(ours)
    shown = received.decode()
    assert not [part for part in ("\x1b]0", "\x07", "\x9b", "\u202e", r"\u001b[") if part in shown]
    assert all(f"{how} {SPELT}" in shown for how in ("printed", "logged", "raised")), shown
    assert "\x1b[?25l" in shown


@pytest.mark.sweep
def test_escapes_in_a_file_or_a_failed_import_are_spelt_out(cli, tmp_path):
    write_results(tmp_path / "results.jsonl", [grade(agent=TRAP, task=TRAP)])
    (tmp_path / "broken.py").write_text(f"raise ValueError({TRAP!r})")
    for result in cli("compare", ".", "."), cli("run", "--agent=broken.py:factory"):
        shown = result.stdout + result.stderr
        assert (SPELT in shown, set(shown) & set("\x1b\x07\x9b\u202e")) == (True, set())
