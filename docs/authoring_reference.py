"""Writes authoring.md from the signatures and docstrings of `pesterbox.authoring`.

Run it as `python docs/authoring_reference.py > docs/authoring.md`.
"""

import ast
import inspect
import os
import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from types import ModuleType
from typing import Any

import django

INTRODUCTION = """\
# `pesterbox.authoring`

<!-- Written by docs/authoring_reference.py. Change the docstrings, not this page. -->

This is the one import that a [goal](goals.md) or a [task](writing-a-task.md) needs, apart from its own site or app.
"""
# The members that authors use, for the classes that also have members for Pesterbox itself.
MEMBERS = {
    "Goal": "make_plan set_up wrap_up required_interruptions events handled answer answer_writes",
    "Task": "plan_interruptions",
    "PhoneGoal": "prepare before after access_is permissions_unchanged on_screen ends_split",
    "Change": "stands where",
    "accounts": "open_account provide_credentials current",
    "workspace": "provide provide_fields paths read read_text downloads",
    "answers": "number money phrase",
}
WITH_EVERY_METHOD = ("Check", "Listing", "Seed", "User")


def reference() -> str:
    from pesterbox import authoring

    exported = {name: each for name, each in sorted(vars(authoring).items()) if not name.startswith("_")}
    detailed = [*MEMBERS, *WITH_EVERY_METHOD]
    functions = [each for each in exported.values() if inspect.isfunction(each)]
    kinds = [each for each in exported.values() if isinstance(each, type) and issubclass(each, authoring.Kind)]
    others = {
        name: each for name, each in exported.items() if name not in detailed and each not in (*functions, *kinds)
    }
    lines = [INTRODUCTION, "## Functions", "", *_table(map(_function, functions))]
    for name in detailed:
        lines += ["", f"## {name}", "", _summary(exported[name]), "", *_table(_members(name, exported[name]))]
    lines += ["", "## Kinds", "", *_table((_fields(each, authoring.Kind), _summary(each)) for each in kinds)]
    lines += ["", "## Other names", "", *_table((name, _summary(each)) for name, each in others.items())]
    return "\n".join([*lines, ""])


def _members(name: str, owner: Any) -> Iterator[tuple[str, str]]:
    if not isinstance(owner, ModuleType) and name in MEMBERS:
        body = ast.parse(inspect.getsource(owner)).body[0].body  # type: ignore[attr-defined]
        for field, following in pairwise(body):
            if isinstance(field, ast.AnnAssign) and isinstance(following, ast.Expr):
                yield re.sub(r"ClassVar\[(.*)\]( =|$)", r"\1\2", ast.unparse(field)), ast.literal_eval(following.value)
    members = {each: member for base in getattr(owner, "__mro__", ())[::-1] for each, member in vars(base).items()}
    public = (each for each, member in members.items() if each[0] != "_" and inspect.isfunction(member))
    for member in MEMBERS[name].split() if name in MEMBERS else public:
        found = getattr(owner, member)
        yield _function(getattr(found, "fget", None) or getattr(found, "func", found))


def _function(function: Any) -> tuple[str, str]:
    node: Any = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    is_property = any("property" in ast.unparse(each) for each in node.decorator_list)
    arguments = re.sub(r"^(self|cls)(, )?", "", ast.unparse(node.args)).replace("=", " = ")
    call = f"{node.name}: " if is_property else f"{node.name}({arguments}) -> "
    return "async " * isinstance(node, ast.AsyncFunctionDef) + call + ast.unparse(node.returns).strip(
        "'"
    ), function.__doc__ or ""


def _fields(kind: Any, base: Any) -> str:
    own = (name for name in kind.model_fields if kind is base or name not in base.model_fields)
    return f"{kind.__name__}({', '.join(own)})"


def _summary(thing: object) -> str:
    if isinstance(thing, str):
        return f"It is `{thing}`."
    if getattr(thing, "__module__", "").startswith("pydantic"):
        return "Subclass Pydantic's model for a plan."
    return " ".join((vars(thing).get("__doc__") or "").partition("\n\n")[0].split())


def _table(rows: Any) -> list[str]:
    cells = ((f"`{signature}`", " ".join(doc.split())) for signature, doc in rows)
    return [
        "| Name | Description |",
        "|---|---|",
        *("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in cells),
    ]


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pesterbox_server.settings")
    django.setup()
    print(reference(), end="")
