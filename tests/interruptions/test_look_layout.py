"""Lays out the web's looks in Chromium, in every language and at every size."""

from typing import get_args

import pytest

from pesterbox.conditions import Language, WindowSize
from pesterbox_server.screens.web.interface import TOOLBAR_HEIGHT
from pesterbox_server.screens.web_rules import Size
from tests.interruptions.drawings import WEB_KINDS, drawings_of
from tests.layout import LOOKS_SCRIPT, SavedPage, open_tab

PHONE = Size(390, 720)
VIEWS = [PHONE, *(Size(width, height - TOOLBAR_HEIGHT) for width, height in map(Size.parse, get_args(WindowSize)))]


@pytest.mark.sweep
@pytest.mark.parametrize("kind", WEB_KINDS, ids=lambda kind: kind.name)
def test_nothing_is_cut_off_overlapping_or_out_of_reach(visit, kind):
    drawings, faults = {}, []
    for language in get_args(Language):
        visitor, more = drawings_of(visit, kind, language)
        drawings |= more
    page = SavedPage.of(visitor)
    with open_tab() as tab:
        tab.open(page)
        tab.page.evaluate("document.querySelectorAll('body > :not(#layers)').forEach((each) => each.remove())")
        for view in VIEWS:
            tab.page.set_viewport_size(view._asdict())
            faults += tab.page.evaluate(LOOKS_SCRIPT, [drawings, view == PHONE])
    assert len(drawings) >= 18
    assert not faults, "\n".join(faults)
