"""Finds the files that looks are made of, in each app's `looks` folder and in those that `PESTERBOX_LOOKS` names."""

import inspect
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings

from pesterbox.errors import PesterboxError

BASE = "base"


def files_of(kinds: Sequence[type], suffix: str, *stems: str) -> list[Path]:
    """Returns these kinds' files, the most particular last. Those beside a kind's module count as its base."""
    files, roots = [], _roots()
    for kind in kinds:
        beside = Path(inspect.getfile(kind)).with_suffix(suffix)
        files += [beside] if BASE in stems and beside.exists() else []
        if name := vars(kind).get("name") or vars(kind).get("shared_looks"):
            files += [file for stem in stems for root in roots for file in (root / name).glob(stem + suffix)]
    return files


def data_of(kinds: Sequence[type], *stems: str) -> dict[str, Any]:
    files = files_of(kinds, ".toml", *stems)
    return {key: value for file in files for key, value in tomllib.loads(file.read_text("utf-8")).items()}


def lineage(kind: type) -> tuple[list[type], list[type]]:
    """Returns the classes that a kind takes words and steps from, and those of them that say how it is drawn.

    A subclass with a template of its own inherits nothing of how its parent is drawn.
    """
    family = [each for each in reversed(kind.__mro__) if hasattr(each, "looks")]
    return family, family[max((n for n, each in enumerate(family) if files_of([each], ".html", BASE)), default=0) :]


def container_file(container: str) -> Path:
    containers = {file.stem: file for root in _roots() for file in sorted(root.glob("containers/*.css"))}
    if container not in containers:
        raise ValueError(f"there is no container {container!r}; there are {', '.join(containers)}")
    return containers[container]


def _roots() -> list[Path]:
    if missing := [folder for folder in settings.LOOK_FOLDERS if not folder.is_dir()]:
        raise PesterboxError(f"There is no folder {missing[0]}. Correct PESTERBOX_LOOKS.")
    own = (Path(app.path, "looks") for app in apps.get_app_configs())
    return [*filter(Path.is_dir, own), *settings.LOOK_FOLDERS]
