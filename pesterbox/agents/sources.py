"""Makes digests of an agent's code, which show whether it has been edited."""

import hashlib
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_LIBRARIES = [
    Path(each) for each in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
]

imported: dict[str, str] = {}
"""This has the digest of each of a user's files that this process has imported for an agent, as the file was then."""


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:16]


def changed_files(first: dict[str, str], second: dict[str, str]) -> list[str]:
    """Returns the names of the files that both have, with different digests."""
    return [name for name in first if name in second and first[name] != second[name]]


def of_module(name: str) -> dict[str, str]:
    """Returns an imported module's digest, keyed by its path from the top package, which no machine changes."""
    if not (file := _file_of(name)):
        return {}
    depth = name.count(".") + 1 + (file.stem == "__init__")
    return {"/".join(file.parts[-depth:]): digest(file)}


@contextmanager
def noting_imports(agent_module: str) -> Iterator[None]:
    """Notes the agent's module, and those imported inside this block. Of installed packages, only its own counts."""
    before = set(sys.modules)
    yield
    for name in sorted(sys.modules.keys() - before | {agent_module}):
        is_library = (file := _file_of(name)) and any(map(file.is_relative_to, _LIBRARIES))
        if not is_library or name.partition(".")[0] == agent_module.partition(".")[0]:
            imported.update(of_module(name) | imported)


def _file_of(name: str) -> Path | None:
    path = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")  # a lazy module's attributes run code
    return Path(path) if isinstance(path, str) and Path(path).is_file() else None
