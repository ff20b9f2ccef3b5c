"""Measures BrowserGym on the first page of one of the same tasks, with the same Chromium."""

import json
import subprocess
from pathlib import Path
from statistics import median

import psutil

from pesterbox import programs
from pesterbox.errors import PesterboxError
from pesterbox_server.benchmark.measuring import Figure, megabytes, process_tree, start_server
from pesterbox_server.benchmark.parts import Figures

TASK = "popups-02"
PROBE = Path(__file__).with_name("probe.py")


def require_browsergym(python: str) -> None:
    try:
        subprocess.run([python, "-I", "-c", "import browsergym.core"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        advice = "Give the Python of an environment in which you ran `pip install browsergym-core`"
        raise PesterboxError(f"{python} can't import BrowserGym. {advice}.") from None


async def browsergym(python: str) -> Figures:
    async with start_server() as server:
        episode = await server.client.start(TASK, screen="own")
        command = [python, "-I", str(PROBE), str(programs.CHROME.require()), episode.url]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as probe:
            assert probe.stdout
            if not (line := probe.stdout.readline()):
                raise PesterboxError("BrowserGym failed; its error is above.")
            memory = megabytes(process_tree(psutil.Process(probe.pid)))
    measured = json.loads(line)
    name = f"BrowserGym {measured['version']}"
    yield Figure(f"{name}: step", median(measured["steps"]), "ms")
    yield Figure(f"{name}: reset", median(measured["resets"]), "ms")
    yield Figure(f"{name}: memory an episode", memory, "MB")
