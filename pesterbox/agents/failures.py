"""Classifies the failures of a model's API. None of them is ever graded as the agent finishing."""

import re

from pesterbox.errors import PesterboxError

MAX_QUOTED_LENGTH = 600
_PERMANENT_STATUSES = (400, 401, 402, 403, 404, 405, 422)
# Servers give these two causes the same statuses, and only their messages tell them apart.
_CONTEXT_IS_FULL = re.compile(
    r"context[ _](length|size|window)|(prompt|input) is too long|max(imum)?.(model|sequence).len", re.IGNORECASE
)
_CONTENT_WAS_BLOCKED = re.compile(r"content[ _](policy|filter|management)|invalid_prompt|flagged", re.IGNORECASE)


class ModelError(PesterboxError):
    """The model's API failed. The episode ends as an error, with no score."""


class ContextFull(ModelError):
    """The conversation is longer than the model or its server allows."""


class UnusableModel(ModelError):
    """Every other episode would fail in the same way, so a run stops."""


def failure(model: str, cause: object, status: object = None) -> ModelError:
    """Returns the error for an HTTP status and the server's message."""
    message = f"The API of {model} failed. {printable(str(cause))}"
    if status in (400, 413, 422) and _CONTEXT_IS_FULL.search(str(cause)):
        return ContextFull(f"{message} Its context is full. Enlarge it, or lower screenshots or max_tokens.")
    if status in _PERMANENT_STATUSES and not _CONTENT_WAS_BLOCKED.search(str(cause)):
        return UnusableModel(message)
    return ModelError(message)


def printable(text: str) -> str:
    """Makes a server's or a model's text one short line that a terminal only prints."""
    line = "".join(each if each.isprintable() else "\ufffd" for each in " ".join(text.split()))
    return line if len(line) <= MAX_QUOTED_LENGTH else f"{line[:MAX_QUOTED_LENGTH]}…"
