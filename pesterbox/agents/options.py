"""Defines the settings after a model's name that all adapters share."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

import httpx
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pesterbox.errors import ApiError, PesterboxError

M = TypeVar("M", bound=BaseModel)


def read_settings(shape: type[M], owner: str, settings: Iterable[str], **fixed: str) -> M:
    """Reads settings that are written as `name=value`. An error names their `owner`."""
    given = {name.strip(): value.strip() for name, _, value in (setting.partition("=") for setting in settings)}
    try:
        return shape.model_validate(given | fixed)
    except ValidationError as error:
        known = ", ".join(name for name in shape.model_fields if name not in fixed)
        problem = ApiError.from_validation(error).message
        raise PesterboxError(f"A setting of {owner} is wrong. {problem}. Its settings: {known}.") from None


def _api_address(text: str) -> str:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL as error:
        raise ValueError(str(error)) from None
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("give an address such as http://localhost:11434/v1")
    if url.userinfo:
        raise ValueError("an agent's name is stored with its grades, so it may hold no password")
    return text


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    model: str = Field(min_length=1)
    base_url: Annotated[str, AfterValidator(_api_address)] | None = None
    screenshots: int = Field(default=8, ge=1)
    max_pixels: int = Field(default=1_150_000, ge=10_000)
    max_tokens: int = Field(default=16_000, ge=1)
    effort: str | None = None
    retries: int = Field(default=8, ge=0)
    timeout: float = Field(default=300, gt=0)

    @property
    def chosen(self) -> str:
        """Returns the settings that follow from the model's name unless they are set, as they would be written."""
        raise NotImplementedError
