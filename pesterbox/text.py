"""Rules for the text and the file paths that come from an agent."""

import codecs
import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator

MAX_PATH_LENGTH = 255
MAX_TEXT_LENGTH = 1_000_000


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
    """The path in its one stored spelling: `~/Downloads/./a.csv` is `Downloads/a.csv`."""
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
    """The text of a file, whichever way an editor saved it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    if b"\0" in content:  # UTF-16 without a mark: the zero half of a Latin letter shows the byte order
        little_endian = content[1::2].count(0) >= content[::2].count(0)
        return content.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


Text = Annotated[str, AfterValidator(storable)]
WorkspacePath = Annotated[str, AfterValidator(workspace_path)]
