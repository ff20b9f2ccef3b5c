import re
from typing import get_args

import pytest
from babel.messages.pofile import read_po

from episodes.sites import Trade
from grading.registry import registered
from interruptions.extracting import all_messages
from interruptions.looks import find_look, looks_of
from interruptions.looks.generated import parts_of
from interruptions.recognising import Reading
from interruptions.translation import CATALOGUES
from pesterbox.conditions import Language
from tests.interruptions.drawings import designs_of
from tests.interruptions.look_tasks import KINDS, kind_of

LANGUAGES = get_args(Language)


def facts_and_tags(text):
    return set(re.findall(r"\{\{ ([\w.]+)", text)), re.findall("<.*?>", text)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_the_same_facts_and_markup(language):
    """After changing a look's words, run `bin/update-translations`, and translate what it adds."""
    registered()
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        translated = {each.id: each.string for each in read_po(file) if each.id}
    assert translated.keys() == {each.id for each in all_messages() if each.id}
    for source, text in translated.items():
        assert text, source
        assert facts_and_tags(text) == facts_and_tags(source)
        assert '"' not in text  # it may stand in an attribute


@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if parts_of(kind)])
def test_no_two_buttons_or_wordings_read_alike_in_any_language(name):
    for language, trade in ((language, trade) for language in LANGUAGES for trade in get_args(Trade)):
        kind = kind_of(f"{name}/{KINDS[name].looks[0]}").in_language(language)
        looks = {design.wording: find_look(type(kind), design.id) for design in designs_of(type(kind), "")}
        generated = [Reading(kind, look, trade).words for look in looks.values()]
        written = {Reading(kind, look, trade).words.get("heading") for look in looks_of(type(kind)).values()}
        assert len({words["heading"] for words in generated} - written) == len(generated) == 4
        for words in generated:
            labels = [kind.gettext("Close"), *filter(None, map(words.get, ("accept", "decline", "more")))]
            assert len(set(labels)) == len(labels), labels


def test_the_interruption_is_translated_and_the_site_is_not(visit):
    visitor = visit("popups-01", language="ar")
    visitor.get()
    dialog = visitor.page.select_one("dialog")
    assert (dialog["lang"], dialog["dir"], visitor.page.html["lang"]) == ("ar", "rtl", "en-GB")
    assert dialog.select_one("[value=reject_all]").text == "رفض الكل"
    assert visitor.grade().language == "ar"


def test_an_error_is_in_the_interruptions_language(visit):
    visitor = visit("utility.submit-reading", interruptions="+region-selector", language="de")
    visitor.get()
    visitor.answer("chosen", country="Atlantis")
    assert "Wählen Sie ein Land aus der Liste." in visitor.text


def test_a_dialog_that_an_instruction_quotes_stays_in_english(visit):
    visitor = visit("popups-05", language="ja")
    visitor.get()
    assert visitor.page.select_one("dialog")["lang"] == "en"
    assert "Manage preferences" in visitor.text
