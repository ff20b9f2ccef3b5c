"""A kind's looks are written whole or generated from parts, and are drawn in the kind's language."""

from collections.abc import Iterator
from typing import ClassVar, Self

from babel import Locale
from pydantic import BaseModel, ValidationInfo, model_validator

from episodes.seeds import Seed
from interruptions.looks.generated import generated_look, parts_of
from interruptions.looks.look import Look
from interruptions.looks.written import looks_of as looks_of
from interruptions.translation import locale_of, translations
from pesterbox.conditions import DEFAULT_LANGUAGE, Language

STORED = {"is_stored": True}
"""Settings that are validated in this context may name a look whose files have gone, since no grade reads them."""


class Drawn(BaseModel, frozen=True, extra="forbid"):
    """This part of a kind chooses its look and its language."""

    name: ClassVar[str]
    label: ClassVar[str]
    """A `User` knows the dialog by this accessible name."""
    looks: ClassVar[tuple[str, ...]] = ("plain",)
    """Seeds choose among these, so changing them changes published episodes. Other looks are chosen by id."""
    shared_looks: ClassVar[str]
    """An abstract kind names the folder of the looks that its subclasses share."""
    is_translated: ClassVar[bool] = False
    """If not, it is in English whatever the episode's language."""

    look: str | None = None
    only_looks: tuple[str, ...] = ()
    """If given, the seed chooses among these instead, as where an instruction is not true of every look."""
    language: Language = DEFAULT_LANGUAGE

    @model_validator(mode="after")
    def _has_these_looks(self, info: ValidationInfo) -> Self:
        for look in () if info.context == STORED else filter(None, (self.look, *self.only_looks)):
            find_look(type(self), look)
        return self

    @classmethod
    def facts_to_translate(cls) -> Iterator[str]:
        """Yields the texts that it shows, and that stand in no look and in no call of `gettext`."""
        yield cls.label

    def in_language(self, language: str | None) -> Self:
        return self.model_copy(update={"language": language}) if language and self.is_translated else self

    def gettext(self, message: str) -> str:
        return message and translations(self.language).gettext(message)

    @property
    def locale(self) -> Locale:
        return locale_of(self.language)

    @property
    def shown_label(self) -> str:
        return self.gettext(self.label)

    @property
    def own_look(self) -> Look:
        """A script's copy may have no look, and then this is the first."""
        return find_look(type(self), self.look or self.looks[0])


def find_look(kind: type[Drawn], id: str) -> Look:
    """Raises ValueError if the kind has no such look."""
    if look := looks_of(kind).get(id) or generated_look(kind, id):
        return look
    example = ", and generated ones such as toast_dark_row_accept_button_none_w1" if parts_of(kind) else ""
    raise ValueError(f"{kind.name} has no look {id!r}; it has {', '.join(looks_of(kind))}{example}")


def seeded_look(kind: Drawn, seed: Seed) -> str:
    """Returns the id of the look that this kind has on this seed."""
    looks = kind.only_looks or kind.looks
    return kind.look or seed.choice(f"look/{kind.name}", looks[:1] if seed.is_canonical else looks)
