"""Reads a form in little more memory than its size. The standard library takes 200 bytes for each `%` escape."""

import re

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.core.handlers.asgi import ASGIRequest
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

_PIECE = re.compile(rb".{1,16384}[^%]*", re.DOTALL)  # each ends before a `%`, so no escape is cut
_ESCAPES = re.compile(rb"(?:%[0-9a-fA-F]{2}){1,1000}")


class FormRequest(ASGIRequest):
    def _load_post_and_files(self) -> None:
        if self.method != "POST" or self.content_type != "application/x-www-form-urlencoded":
            super()._load_post_and_files()
            return
        self._body = self.read()
        self._post, self._files = QueryDict(), MultiValueDict[str, object]()  # an error's page may ask again
        self._post = _parse(self._body)  # type: ignore[assignment]


def _parse(body: bytes) -> QueryDict:
    if body.count(b"&") >= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
        raise TooManyFieldsSent
    form, room = QueryDict(mutable=True), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if len(body) > 3 * room:  # too large even if every byte is escaped
        raise RequestDataTooBig
    for field in filter(None, body.split(b"&")):
        name, value = map(_unquote, field.partition(b"=")[::2])
        if (room := room - len(name) - len(value)) < 0:
            raise RequestDataTooBig
        form.appendlist(name.decode(errors="replace"), value.decode(errors="replace"))
    return form


def _unquote(text: bytes) -> bytes:
    return b"".join(_ESCAPES.sub(_unescape, piece[0].replace(b"+", b" ")) for piece in _PIECE.finditer(text))


def _unescape(escapes: re.Match[bytes]) -> bytes:
    return bytes.fromhex(escapes[0].replace(b"%", b"").decode())
