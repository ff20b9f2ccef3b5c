import json
import os
import subprocess
import sys
from pathlib import Path

from pesterbox.errors import PesterboxError


class LocalServer:
    """Runs a server in a subprocess, on a free loopback port. The server stops when this process does."""

    def __init__(self, **variables: str) -> None:
        # The project's packages have generic names. -P and the path keep a user's `grading.py` out of the way.
        path = [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH", "")]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "pesterbox_server", "serve", "--port", "0", "--attached"],
            env={**os.environ, **variables, "PYTHONPATH": os.pathsep.join(filter(None, path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C goes to the owner, who still needs the server to wind down
        )
        assert self._process.stdout
        announcement = json.loads(self._process.stdout.readline() or "{}")
        if "url" not in announcement:
            self.close()
            raise PesterboxError(announcement.get("error", "The local server did not start; its error is above."))
        self.pid = self._process.pid
        self.url: str = announcement["url"]
        self.api_key: str = announcement["api_key"]

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        if self._process.returncode is None:
            self._process.communicate()  # closing its input is the signal to stop
