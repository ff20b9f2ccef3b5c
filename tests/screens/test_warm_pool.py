import os
import signal

import psutil
import pytest

from pesterbox_server.screens.proxy import Upstream
from pesterbox_server.screens.warm_pool import WarmPool
from tests.screens.conftest import Phone

pytestmark = pytest.mark.browser


@pytest.mark.sweep
def test_a_spare_window_serves_one_episode_and_a_dead_one_is_replaced(headless, pad_server):
    _, run = headless
    pool, before = WarmPool(1), set(psutil.Process().children())

    async def spare():
        pool.refill()
        return await pool._spares[0]

    def use():
        screen = run(pool.open(Upstream(*pad_server, key="key"), "http://shop.local/controls"))
        window = Phone(screen, run)
        assert window.user.see("Fruit").value == "Apple"
        run(window.user.choose("Fruit", "Cherry"))
        run(screen.close())
        return screen

    try:
        first, waiting = use(), run(spare())
        assert use() is waiting is not first
        dead = run(spare())
        os.killpg(dead._browser._process.pid, signal.SIGKILL)
        assert use() is not dead
    finally:
        run(pool.close())
    assert set(psutil.Process().children()) == before
