"""Finds each kind's looks. A look is the files `KIND/ID.toml`, `.html` and `.css`, laid over `KIND/base.*`."""

import inspect
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

from django.apps import apps
from django.conf import settings
from pydantic import BaseModel, ValidationInfo, model_validator

from episodes.seeds import Seed
from interruptions.looks.look import Look
from pesterbox.errors import PesterboxError

BASE = "base"
STORED = {"is_stored": True}
"""Settings that are validated in this context may name a look whose files have gone, since no grade reads them."""


class Drawn(BaseModel, frozen=True, extra="forbid"):
    """This part of a kind chooses its look."""

    name: ClassVar[str]
    label: ClassVar[str]
    """A `User` knows the dialog by this accessible name."""
    looks: ClassVar[tuple[str, ...]] = ("plain",)
    """Seeds choose among these, so changing them changes published episodes. Other looks are chosen by id."""
    shared_looks: ClassVar[str]
    """An abstract kind names the folder of the looks that its subclasses share."""

    look: str | None = None
    only_looks: tuple[str, ...] = ()
    """If given, the seed chooses among these instead, as where an instruction is not true of every look."""

    @model_validator(mode="after")
    def _has_these_looks(self, info: ValidationInfo) -> Self:
        for look in () if info.context == STORED else filter(None, (self.look, *self.only_looks)):
            require_look(type(self), look)
        return self


def require_look(kind: type[Drawn], look: str) -> None:
    if look not in (known := looks_of(kind)):
        raise ValueError(f"{kind.name} has no look {look!r}; it has {', '.join(known)}")


def seeded_look(kind: Drawn, seed: Seed) -> str:
    """Returns the id of the look that this kind has on this seed."""
    looks = kind.only_looks or kind.looks
    return kind.look or seed.choice(f"look/{kind.name}", looks[:1] if seed.is_canonical else looks)


@cache
def looks_of(kind: type[Drawn]) -> Mapping[str, Look]:
    """Returns every look of a kind by id: those in its `looks`, and then those that were added."""
    family = [each for each in reversed(kind.__mro__) if issubclass(each, Drawn)]
    # A subclass with a template of its own inherits words and steps, but nothing of how its parent is drawn.
    drawn = family[max((n for n, each in enumerate(family) if _files([each], ".html", BASE)), default=0) :]
    added = sorted({file.stem for file in _files(drawn, ".toml", "*")} - {BASE})
    looks = {}
    for id in (*kind.looks, *added):
        try:
            looks[id] = _read(id, family, drawn)
        except ValueError as error:
            raise PesterboxError(f"The look {kind.name}/{id} can't be read: {error}") from error
    return looks


def _read(id: str, family: Sequence[type[Drawn]], drawn: Sequence[type[Drawn]]) -> Look:
    words, container = _data(family, id), _data(drawn, id).get("container")
    words.pop("container", None)
    steps = {name: words.pop(name, ()) for name in ("dismiss", "fall_for")}
    templates = _files(drawn, ".html", BASE)[-1:] + _files(drawn, ".html", id)[-1:]
    sources = tuple(file.read_text("utf-8") for file in templates)
    return Look(id=id, container=container, words=words, templates=sources, styles=_css(drawn, id, container), **steps)


def _data(kinds: Sequence[type[Drawn]], id: str) -> dict[str, Any]:
    files = _files(kinds, ".toml", BASE, id)
    return {key: value for file in files for key, value in tomllib.loads(file.read_text("utf-8")).items()}


def _css(kinds: Sequence[type[Drawn]], id: str, container: str | None) -> str:
    """Nests each file in a selector of the dialog, so that a look outweighs its container, and that the base."""
    dialog, look = f'.layer[class~="{kinds[-1].name}"]', f'[class~="{id}"]'
    containers = {file.stem: file for root in _roots() for file in sorted(root.glob("containers/*.css"))}
    if container and container not in containers:
        raise ValueError(f"there is no container {container!r}; there are {', '.join(containers)}")
    scopes = dict.fromkeys(_files(kinds, ".css", BASE), dialog)
    scopes |= {containers[container]: f"dialog{dialog}:where({look}:not(:has(.uncontained)))"} if container else {}
    scopes |= dict.fromkeys(_files(kinds, ".css", id), dialog + look)
    # A stylesheet beside a kind's module selects its dialog itself.
    texts = ((file.with_suffix(".py").exists(), scope, file.read_text("utf-8")) for file, scope in scopes.items())
    return "".join(text if is_whole else f"{scope} {{ {text} }}" for is_whole, scope, text in texts)


def _files(kinds: Sequence[type[Drawn]], suffix: str, *stems: str) -> list[Path]:
    """Returns these kinds' files, the most particular last. Those beside a kind's module count as its base."""
    files, roots = [], _roots()
    for kind in kinds:
        beside = Path(inspect.getfile(kind)).with_suffix(suffix)
        files += [beside] if BASE in stems and beside.exists() else []
        if name := vars(kind).get("name") or vars(kind).get("shared_looks"):
            files += [file for stem in stems for root in roots for file in (root / name).glob(stem + suffix)]
    return files


def _roots() -> list[Path]:
    """Returns each app's `looks` folder, and then the folders that `PESTERBOX_LOOKS` names."""
    if missing := [folder for folder in settings.LOOK_FOLDERS if not folder.is_dir()]:
        raise PesterboxError(f"There is no folder {missing[0]}. Correct PESTERBOX_LOOKS.")
    own = (Path(app.path, "looks") for app in apps.get_app_configs())
    return [*filter(Path.is_dir, own), *settings.LOOK_FOLDERS]
