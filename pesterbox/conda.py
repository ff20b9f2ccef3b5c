"""Finds conda's environments, from which a user who has no root gets PostgreSQL, Xvfb and Chrome's libraries."""

import os
import shutil
from importlib.resources import files
from pathlib import Path

OWN_ENVIRONMENT = "~/.conda/envs/pesterbox"
_USUAL_ROOTS = (".conda", "micromamba", ".local/share/mamba", "miniforge3", "mambaforge", "miniconda3", "anaconda3")


def environments() -> list[Path]:
    """Lists the active environment, then Pesterbox's own, and then those in the usual places."""
    active, chosen_root = os.environ.get("CONDA_PREFIX"), os.environ.get("MAMBA_ROOT_PREFIX")
    roots = [Path(chosen_root)] if chosen_root else []
    roots += [Path.home() / name for name in _USUAL_ROOTS]
    found = [Path(active)] if active else []
    found += [Path(OWN_ENVIRONMENT).expanduser()]
    found += [each for root in roots for each in (root, *sorted(root.glob("envs/*")))]
    return [each for each in dict.fromkeys(found) if (each / "conda-meta").is_dir()]


def install_line() -> str:
    """Returns the one command that installs all that Pesterbox needs from conda-forge. bin/setup.sh prints it too."""
    tool = next(filter(shutil.which, ("micromamba", "mamba", "conda")), "micromamba")
    packages = " ".join(files("pesterbox").joinpath("conda.txt").read_text().split())
    return f"{tool} create -y -p {OWN_ENVIRONMENT} --override-channels -c conda-forge {packages}"
