"""Gives tests the programs whose pinned versions can't share the project's environment."""

import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent


@cache
def python_with(name):
    """Installs `requirements/NAME.txt` as a user would, the first time, and returns that environment's Python."""
    subprocess.run([ROOT / "bin/pesterbox", "install", name], check=True)
    return ROOT / ".venv/apart" / name / "bin/python"
