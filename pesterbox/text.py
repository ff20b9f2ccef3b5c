"""Validates and decodes the text and the file paths that come from an agent."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator

MAX_PATH_LENGTH = 255
MAX_TEXT_LENGTH = 1_000_000
UNMARKED_UTF_16 = "it holds NUL characters, as UTF-16 with no byte-order mark does; save it as UTF-8"


def storable(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"text has at most {MAX_TEXT_LENGTH:,} characters")
    if "\0" in text:
        raise ValueError("text may not contain the NUL character")
    if re.search(r"[\ud800-\udfff]", text):
        raise ValueError("text may not contain half of a surrogate pair")
    return text


def made_storable(text: str) -> str:
    """Drops or replaces whatever `storable` would refuse, for text that is only kept to be read."""
    return text[:MAX_TEXT_LENGTH].replace("\0", "").encode(errors="replace").decode()


def workspace_path(path: str) -> str:
    """Returns the path as it is stored, so `~/Downloads/./a.csv` becomes `Downloads/a.csv`."""
    if len(path) > MAX_PATH_LENGTH:
        raise ValueError(f"a path has at most {MAX_PATH_LENGTH} characters")
    parts = [part for part in path.removeprefix("~/").split("/") if part not in ("", ".")]
    if path.startswith("/") or ".." in parts or "\\" in path:
        raise ValueError(f"{path!r} leaves the workspace; give a relative path such as Downloads/report.csv")
    if not parts or path.endswith("/"):
        raise ValueError(f"{path!r} names no file")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in path):
        raise ValueError(f"{path!r} contains a control character")
    return "/".join(parts)


def decode(content: bytes) -> str:
    """Returns the text of a file in UTF-8, Windows-1252, or UTF-16 that has a byte-order mark."""
    from bs4.dammit import UnicodeDammit  # slow to import, and most commands have no use for it

    if not content:  # the library would log a warning
        return ""
    # Latin-1 takes any bytes, so the library never goes on to a detector that happens to be installed.
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""


Text = Annotated[str, AfterValidator(storable)]
WorkspacePath = Annotated[str, AfterValidator(workspace_path)]
