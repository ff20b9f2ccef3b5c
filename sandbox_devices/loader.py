"""Finds the template beside a class's module."""

import inspect
import re
from functools import cache
from pathlib import Path

from django.template import Engine, Template


@cache
def template_for(cls: type, libraries: str) -> Template:
    """Returns `note_editor.html` for `NoteEditor`, or else the template of its nearest parent that has one."""
    names = []
    for owner in cls.__mro__[:-1]:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", owner.__name__).lower()
        names.append(str(Path(inspect.getfile(owner)).with_name(f"{name}.html")))
    return _engine(libraries).select_template(names)


@cache
def _engine(libraries: str) -> Engine:
    """Returns an engine that also loads templates by absolute path, and has these tag libraries built in."""
    default = Engine.get_default()
    builtins = [default.libraries[name] for name in libraries.split()]
    return Engine(dirs=[*default.dirs, "/"], app_dirs=True, libraries=default.libraries, builtins=builtins)
