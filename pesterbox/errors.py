from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ValidationError

MAX_QUOTED_LENGTH = 200
MAX_REASON_LENGTH = 1_000


class PesterboxError(Exception):
    """The message says all that the reader needs, so it is shown without a traceback."""


class Problem(BaseModel):
    code: str
    message: str
    field: str | None = None


class ErrorReply(BaseModel):
    error: Problem


class ApiError(PesterboxError):
    """The server raises this to refuse a call, and the client raises it again with the same fields."""

    def __init__(self, code: str, message: str, *, status: int = 400, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.field = field

    @property
    def problem(self) -> Problem:
        return Problem(code=self.code, message=self.message, field=self.field)

    @classmethod
    def invalid(cls, field: str, reason: str) -> "ApiError":
        return cls("invalid", f"{field}: {reason}", field=field)

    @classmethod
    def from_validation(cls, error: ValidationError) -> "ApiError":
        problem = error.errors(include_url=False, include_input=False)[0]
        location = list(problem["loc"])
        if location[:1] == ["actions"] and len(location) > 2:
            del location[2]  # pydantic inserts the action's type here
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
        context = problem.get("ctx", {})
        match problem["type"]:
            case "extra_forbidden":
                reason = "unknown field"
            case "union_tag_invalid":
                field += ".type"
                tag = _shortened(context["tag"], MAX_QUOTED_LENGTH)
                reason = f"unknown action {tag!r}; choose from {context['expected_tags']}"
            case "union_tag_not_found":
                field, reason = f"{field}.type", "Field required"
            case _:
                reason = problem["msg"].removeprefix("Value error, ")
        return cls.invalid(_shortened(field, MAX_QUOTED_LENGTH) or "body", _shortened(reason, MAX_REASON_LENGTH))


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


@contextmanager
def refusing_invalid() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise ApiError.from_validation(error) from None


@contextmanager
def refusing_field(field: str) -> Iterator[None]:
    """Turns a ValueError into a refusal of this field of the call."""
    try:
        yield
    except ValueError as error:
        raise ApiError.invalid(field, str(error)) from None
