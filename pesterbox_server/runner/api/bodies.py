"""Reads a request's body. Parsed JSON can be a hundred times as large as its text, so the text is measured first."""

import re
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from pesterbox.errors import ApiError
from pesterbox.text import MAX_TEXT_LENGTH

M = TypeVar("M", bound=BaseModel)

# The largest valid step has 500 drags of 200 points, and so about 303,000 values and 4,000 strings.
MAX_VALUES = 350_000
MAX_STRINGS = 20_000

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
# A character may be written as two escapes. Validation holds the exact limit, and names the field.
_MAX_UNITS = 2 * MAX_TEXT_LENGTH + 2
_OVERLONG = re.compile(rb'"(?:\\u....|\\.|.[\x80-\xbf]*+){%d}+' % _MAX_UNITS, re.DOTALL)
# One character past U+FFFF makes Python keep four bytes for each of a string's characters.
_WIDE = re.compile(rb"[\xf0-\xff]|\\u[dD][89abAB]")


def too_large() -> ApiError:
    return ApiError("too_large", f"The body is larger than {settings.MAX_BODY_SIZE} bytes.", status=413)


def read(request: HttpRequest) -> bytes:
    if len(body := request.read(settings.MAX_BODY_SIZE + 1)) > settings.MAX_BODY_SIZE:
        raise too_large()
    return body


def parse(request: HttpRequest, shape: type[M]) -> M:
    # Validated as Python values, since pydantic gives each error in JSON its own copy of the input.
    try:
        return shape.model_validate(_values(read(request) or b"{}"))
    except ValidationError as error:
        first: list[Any] = error.errors(include_url=False)[:1]
        in_json_terms = ValidationError.from_exception_data(error.title, first, input_type="json")
        raise ApiError.from_validation(in_json_terms) from None


def _values(body: bytes) -> object:
    _refuse_excess(body)
    try:
        return from_json(body)
    except ValueError as error:
        raise ApiError.invalid("body", f"Invalid JSON: {error}") from None


def _refuse_excess(body: bytes) -> None:
    values, text_memory = _count_values(body, 0, len(body)), 0
    for number, string in enumerate(_STRING.finditer(body), 1):
        start, end = string.span()
        if number > MAX_STRINGS:
            raise ApiError.invalid("body", f"it has more than {MAX_STRINGS:,} keys and strings")
        if end - start > _MAX_UNITS and _OVERLONG.match(body, start, end):
            raise ApiError.invalid("body", f"text has at most {MAX_TEXT_LENGTH:,} characters")
        values -= _count_values(body, start, end)
        text_memory += min(end - start, _MAX_UNITS) * (4 if _WIDE.search(body, start, end) else 2)
    if values > MAX_VALUES:
        raise ApiError.invalid("body", f"it has more than {MAX_VALUES:,} values")
    if text_memory > 2 * settings.MAX_BODY_SIZE:
        raise ApiError.invalid("body", "it has too much text; send it in several calls")


def _count_values(body: bytes, start: int, end: int) -> int:
    """Counts the commas and opening brackets, since each value in a list or an object follows one."""
    return sum(body.count(mark, start, end) for mark in b",[{")
