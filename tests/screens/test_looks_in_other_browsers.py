"""Lays out every look of every web kind in Firefox and WebKit, as test_look_layout.py does in Chromium."""

import json
import re

import pytest

from tests.browsers import OTHER_BROWSERS
from tests.interruptions.drawings import WEB_KINDS, drawings_of
from tests.layout import LOOKS_SCRIPT


@pytest.mark.sweep
@pytest.mark.parametrize("browser", OTHER_BROWSERS)
def test_nothing_is_cut_off_overlapping_or_out_of_reach(visit, open_page, serve_page, browser):
    drawings = {}
    for kind in WEB_KINDS:
        visitor, more = drawings_of(visit, kind, "en")
        drawings |= more
    page = open_page(browser, serve_page(re.sub(r"(?s)<script.*?</script>", "", visitor.html)))
    tabs, faults = page.screen._tabs, []
    page.run(
        tabs.evaluate(tabs.front, "document.querySelectorAll('body > :not(#layers)').forEach((each) => each.remove())")
    )
    for name, html in drawings.items():
        faults += page.run(tabs.evaluate(tabs.front, f"({LOOKS_SCRIPT})({json.dumps([{name: html}, False])})"))
    assert len(drawings) >= 3 * len(WEB_KINDS)
    assert not faults, "\n".join(faults)
