"""Gives tests the programs whose pinned versions can't share the project's environment."""

import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent


@cache
def python_with(name):
    """Installs `requirements/NAME.txt` the first time, and returns that environment's Python.

    `bin/pesterbox install` does the same, but would also install the project again under the tests that are running.
    """
    script = 'set -eu; root=$1; . "$root/bin/setup.sh"; install_apart "$2"'
    subprocess.run(["sh", "-c", script, "sh", ROOT, name], check=True)
    return ROOT / ".venv/apart" / name / "bin/python"
