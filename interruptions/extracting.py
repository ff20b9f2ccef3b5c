"""Gathers the messages that the catalogues in `locale/` translate. `bin/update-translations` updates those."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from django.template.loader import get_template

from interruptions.kind import Kind, all_kinds
from interruptions.looks import looks_of
from interruptions.looks.files import files_of, lineage
from interruptions.looks.generated import SHARED, parts_of

NOT_TEXT = ("brand", "host", "hue", "icon", "quiet", "surface")
"""Words with these names are not translated."""
INCLUDED = ("interruptions/frame.html", "interruptions/close.html", "consent/preferences.html")


def all_messages() -> Catalog:
    """Returns each message, with the kinds that show it as a note for translators."""
    catalogue = Catalog(project="Pesterbox")
    for file in (SHARED / "frame.html", *(Path(get_template(name).origin.name) for name in INCLUDED)):  # type: ignore[attr-defined]
        for message in _tagged(file.read_text("utf-8")):
            catalogue.add(message, auto_comments=["shared"])
    for name, kind in sorted(all_kinds().items()):
        for message in dict.fromkeys(_messages_of(kind) if kind.is_translated else ()):
            catalogue.add(message, auto_comments=[name])
    return catalogue


def _messages_of(kind: type[Kind]) -> Iterator[str]:
    yield from kind.facts_to_translate()
    yield from (str(found[1]) for found in extract_from_file("python", inspect.getfile(kind), {"gettext": None}))
    for file in sorted(files_of(lineage(kind)[1], ".html", "*", "parts/*")):
        yield from _tagged(file.read_text("utf-8"))
    parts = parts_of(kind)
    for words in (
        *(look.words for look in looks_of(kind).values()),
        *([parts.words, *parts.wordings.values()] if parts else ()),
    ):
        yield from _in_words(words)


def _in_words(word: Any) -> Iterator[str]:
    """A word is itself a message unless it has template tags, or nothing but facts and markup."""
    if isinstance(word, dict):
        yield from _in_words([each for name, each in word.items() if name not in NOT_TEXT])
    elif not isinstance(word, str):
        yield from (message for each in word for message in _in_words(each))
    elif "{%" in word:
        yield from _tagged(word)
    elif re.search("[A-Za-z]", re.sub(r"\{\{.*?}}|<.*?>", "", word)):
        yield word


def _tagged(template: str) -> list[str]:
    return re.findall(r'\{% gettext "([^"]+)"', template)
