import asyncio
from contextlib import AsyncExitStack, closing
from unittest import mock

import mss
import pytest

from pesterbox_server.screens.browser import start_xvfb
from pesterbox_server.screens.xserver import XServer


@pytest.mark.browser
def test_a_window_is_captured_alike_with_no_xcb_on_the_system():
    async def capture():
        async with AsyncExitStack() as undo:
            display = await start_xvfb(undo, 64, 48)
            usual = undo.enter_context(closing(XServer(display)))
            with mock.patch.object(mss, "MSS", side_effect=mss.ScreenShotError("Library libxcb.so not found")):
                bare = undo.enter_context(closing(XServer(display)))
            root = usual.display.screen().root
            root.fill_rectangle(root.create_gc(foreground=0x102030), 5, 6, 10, 10)
            usual.display.sync()
            return usual.grab(), bare.grab()

    usual, bare = asyncio.run(capture())
    assert (bare.getpixel((5, 6)), bare.getpixel((4, 6))) == ((0x10, 0x20, 0x30), (0, 0, 0))
    assert bare == usual
