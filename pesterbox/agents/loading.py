"""Imports a user's `package.module:name` or `file.py:name`."""

import importlib
import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pesterbox.agents import Factory, sources
from pesterbox.errors import PesterboxError

_OUR_FOLDER = Path(__file__).parents[2]
_GENERIC_NAMES = {"consent", "episodes", "grading", "interruptions"}


def load_factory(spec: str) -> Factory:
    return load_function(spec, "agent")


def load_function(spec: str, noun: str) -> Callable[..., Any]:
    function: Callable[..., Any] = load(spec, noun)
    if not callable(function):
        raise PesterboxError(f"Unknown {noun} {spec!r}: it is not a function.")
    return function


def load(spec: str, noun: str) -> Any:
    """Imports what `spec` names. Messages call it an agent or a syntax, as `noun` says."""
    source, _, name = spec.rpartition(":")
    folder, module_name = Path.cwd(), source
    if source.endswith(".py"):
        if not (file := Path(source).expanduser()).is_file():
            raise PesterboxError(f"Unknown {noun} {spec!r}: there is no file {source}.")
        folder, module_name = file.resolve().parent, file.stem
    try:
        with _preferring(folder), sources.noting_imports(module_name):
            module = importlib.import_module(module_name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            raise PesterboxError(f"Unknown {noun} {spec!r}: there is no module {module_name}.") from None
        raise PesterboxError(f"The {noun} {spec!r} could not be imported.\n{traceback.format_exc()}") from None
    if not hasattr(module, name):
        raise PesterboxError(f"Unknown {noun} {spec!r}: {source} has no function or class {name!r}.")
    return getattr(module, name)


@contextmanager
def _preferring(folder: Path) -> Iterator[None]:
    """Lets an agent's `episodes.py` or `grading.py` win over our packages of those names while it is imported."""
    theirs = {module.name for module in pkgutil.iter_modules([str(folder)])}
    clashes = theirs & _GENERIC_NAMES if folder != _OUR_FOLDER else set()
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in clashes}
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.append(sys.path.pop(sys.path.index(str(folder))))
        sys.modules.update(ours)
