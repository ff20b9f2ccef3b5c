import asyncio

import psutil
import pytest

from pesterbox.messages import ViewOptions
from screens import window
from screens.proxy import Upstream
from screens.screen import ScreenFault

pytestmark = pytest.mark.browser


def test_a_window_that_stops_answering_is_a_fault_and_still_closes(pad_server, monkeypatch):
    async def hang():
        screen = await window.WindowScreen.start()
        browser = psutil.Process(screen._browser._process.pid)
        try:
            await screen.begin(Upstream(*pad_server, key="key"), "http://shop.local/controls", None)
            monkeypatch.setattr(window, "ANSWER_PATIENCE", 0.2)
            monkeypatch.setattr(window, "SETTLE_PATIENCE", 0.2)
            browser.suspend()
            for ask in (screen.check, lambda: screen.capture(ViewOptions(tree=True))):
                with pytest.raises(ScreenFault, match="did not answer"):
                    await asyncio.wait_for(ask(), 30)
        finally:
            await screen.close()
        assert not browser.is_running()

    asyncio.run(hang())
