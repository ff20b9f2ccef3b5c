"""Firefox and WebKit as parameters of tests, which skip where a browser is not installed."""

import pytest

from pesterbox.browser_programs import NEEDED_BY


def other_browser(name, *marks):
    advice = [program.advice for program in NEEDED_BY[name] if not program.find()]
    return pytest.param(
        name, marks=[pytest.mark.browser, pytest.mark.skipif(bool(advice), reason=" ".join(advice)), *marks]
    )


OTHER_BROWSERS = [other_browser(name) for name in NEEDED_BY]
OTHER_BROWSERS_IN_SWEEPS = [other_browser(name, pytest.mark.sweep) for name in NEEDED_BY]


def played_on(screen):
    """Returns the settings of `start` for a screen of Chromium's, or for another browser."""
    return {"browser": screen} if screen in NEEDED_BY else {"screen": screen}
