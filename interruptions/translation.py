"""Translates interruptions with gettext. Django's own language is never changed, since the sites stay in English."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from pesterbox.conditions import DEFAULT_LANGUAGE

CATALOGUES = Path(__file__).with_name("locale")


@cache
def translations(language: str) -> NullTranslations:
    """Compiles the language's catalogue in memory, so that the project has no build step."""
    if language == DEFAULT_LANGUAGE:
        return NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return GNUTranslations(BytesIO(compiled.getvalue()))


@cache
def locale_of(language: str) -> Locale:
    return Locale.parse("en_GB" if language == DEFAULT_LANGUAGE else language)
