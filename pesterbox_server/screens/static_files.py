"""A new browser has an empty cache. Its proxy answers for the static files, which saves a trip through Django each."""

import mimetypes
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders

_TYPES = mimetypes.MimeTypes()  # not the host's table
_TYPES.add_type("image/webp", ".webp")


def static_reply(path: str) -> bytes | None:
    """Returns the whole HTTP response, if the path is a static file's."""
    file = _files().get(path)
    return _reply(file) if file else None


@cache
def _files() -> dict[str, Path]:
    found = [(name, storage) for finder in get_finders() for name, storage in finder.list([])]
    return {f"{settings.STATIC_URL}{name}": Path(storage.path(name)) for name, storage in reversed(found)}


@cache
def _reply(file: Path) -> bytes | None:
    content_type, _ = _TYPES.guess_type(file)
    if not content_type:
        return None
    content = file.read_bytes()
    head = (
        "HTTP/1.1 200 OK",
        f"Content-Type: {content_type}; charset=utf-8",
        f"Content-Length: {len(content)}",
        "Cache-Control: max-age=86400",
        "Connection: close",
    )
    return "\r\n".join([*head, "", ""]).encode() + content
