"""Reads a kind's written looks. Each is the files `KIND/ID.toml`, `.html` and `.css`, laid over `KIND/base.*`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from interruptions.looks.files import BASE, container_file, data_of, files_of, lineage
from interruptions.looks.look import Look
from pesterbox.errors import PesterboxError


@cache
def looks_of(kind: Any) -> Mapping[str, Look]:
    """Returns every written look of a kind by id: those in its `looks`, and then those that were added."""
    family, drawn = lineage(kind)
    added = sorted({file.stem for file in files_of(drawn, ".toml", "*")} - {BASE})
    looks = {}
    for id in (*kind.looks, *added):
        try:
            looks[id] = _read(id, family, drawn)
        except ValueError as error:
            raise PesterboxError(f"The look {kind.name}/{id} can't be read: {error}") from error
    return looks


def _read(id: str, family: Sequence[type], drawn: Sequence[type]) -> Look:
    words, container = data_of(family, BASE, id), data_of(drawn, BASE, id).get("container")
    words.pop("container", None)
    steps = {name: words.pop(name, ()) for name in ("dismiss", "fall_for")}
    templates = files_of(drawn, ".html", BASE)[-1:] + files_of(drawn, ".html", id)[-1:]
    sources, styles = tuple(file.read_text("utf-8") for file in templates), _css(drawn, id, container)
    return Look(id=id, classes=id, container=container, words=words, templates=sources, styles=styles, **steps)


def _css(kinds: Sequence[Any], id: str, container: str | None) -> str:
    """Nests each file in a selector of the dialog, so that a look outweighs its container, and that the base."""
    dialog, look = f'.layer[class~="{kinds[-1].name}"]', f'[class~="{id}"]'
    scopes = dict.fromkeys(files_of(kinds, ".css", BASE), dialog)
    scopes |= {container_file(container): f"dialog{dialog}:where({look}:not(:has(.uncontained)))"} if container else {}
    scopes |= dict.fromkeys(files_of(kinds, ".css", id), dialog + look)
    # A stylesheet beside a kind's module selects its dialog itself.
    texts = ((file.with_suffix(".py").exists(), scope, file.read_text("utf-8")) for file, scope in scopes.items())
    return "".join(text if is_whole else f"{scope} {{ {text} }}" for is_whole, scope, text in texts)
