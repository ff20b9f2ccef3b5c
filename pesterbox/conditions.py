"""The conditions under which a task or a goal is played."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

DEFAULT = "default"
NONE = "none"
STORM = "storm"
Timing = Literal["normal", "late"]
Language = Literal["en", "de", "fr", "es", "ar", "ja"]
WindowSize = Literal["1024x768", "1280x800", "1536x864", "1920x1080"]
BrowserName = Literal["chromium", "firefox", "webkit"]
DEFAULT_LANGUAGE: Language = "en"
DEFAULT_WINDOW: WindowSize = "1280x800"
DEFAULT_BROWSER: BrowserName = "chromium"
_UNREMARKABLE = (DEFAULT_LANGUAGE, DEFAULT_WINDOW, DEFAULT_BROWSER)


def tidy(setting: str) -> str:
    """Returns the one spelling of an `interruptions` setting, by which grades are matched."""
    if (setting := setting.strip()) in (DEFAULT, NONE, STORM):
        return setting
    parts = {part.strip() for part in setting.split(",")}
    if not all(re.fullmatch(r"\+[\w-]+(@[!-~]+)?", part) for part in parts):
        raise ValueError(f"{setting!r} is not {DEFAULT}, {NONE}, {STORM} or kinds to add, such as +chat,+survey")
    if len(named_kinds(setting)) < len(parts):
        raise ValueError(f"{setting!r} adds a kind twice")
    return ",".join(sorted(parts))


def named_kinds(setting: str) -> dict[str, str]:
    """Returns each kind that the setting adds, with the checkpoint that it names, which may be empty."""
    return dict(re.findall(r"\+([\w-]+)@?([^,]*)", setting))


def spell_looks(looks: Mapping[str, str]) -> list[str]:
    return [f"{kind}={look}" for kind, look in sorted(looks.items())]


InterruptionSetting = Annotated[
    str,
    Field(
        max_length=1000,
        description="`default`, `none` for the control twin, `storm`, or such as `+chat,+survey@before_commit`.",
    ),
    AfterValidator(tidy),
]
Name = Annotated[str, Field(pattern=r"^[\w-]{1,100}$")]


class Conditions(BaseModel):
    interruptions: InterruptionSetting = DEFAULT
    unhinted: bool = Field(False, description="Give standing preferences in place of announcing the traps.")
    looks: dict[Name, Name] = Field(
        {}, max_length=100, description="A look's id for each kind that is not left to the seed."
    )
    timing: Timing = Field(
        "normal", description="With `late`, an interruption arrives after the screenshot, and takes the next click."
    )
    language: Language | None = Field(
        None, description="The language of the interruptions. By default it is the task's own, which is usually `en`."
    )
    window: WindowSize | None = Field(
        None, description="The managed browser's size. By default it is the task's own, which is usually `1280x800`."
    )
    browser: BrowserName = Field(
        DEFAULT_BROWSER, description="The managed browser. `firefox` and `webkit` play web tasks on `headless`."
    )

    @staticmethod
    def of(source: object) -> "Conditions":
        """Reads the conditions from anything that has attributes of the same names, such as a grade."""
        return Conditions(**{name: getattr(source, name) for name in Conditions.model_fields})

    def __str__(self) -> str:
        flags = [*["unhinted"] * self.unhinted, *["late"] * (self.timing == "late")]
        flags += [each for each in (self.language, self.window, self.browser) if each and each not in _UNREMARKABLE]
        return ", ".join([self.interruptions, *flags, *spell_looks(self.looks)])
