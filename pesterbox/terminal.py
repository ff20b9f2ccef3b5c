"""Keeps a terminal from obeying the text of agents, models, pages and files."""

import re
import sys
from collections.abc import Iterable
from typing import Any, TextIO

# Control characters other than a tab and a line's end, those that reorder text, and those that stand for raw bytes.
_CONTROLS = re.compile(r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class EscapingStream:
    """Writes each control character as JSON would spell it, so printed JSON keeps its meaning."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def isatty(self) -> bool:
        """Tells libraries to send no colours, which would be spelt out."""
        return False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def escape_output() -> None:
    """Escapes all that this process goes on to print, log lines and tracebacks included."""
    sys.stdout, sys.stderr = (stream and EscapingStream(stream) for stream in (sys.stdout, sys.stderr))
