"""Serves the panel, and sends itself SIGTERM at one moment of the next episode's start."""

import asyncio
import os
import signal
import sys
import time

import django

from pesterbox_server.cli import main

os.environ["DJANGO_SETTINGS_MODULE"] = "pesterbox_server.settings"
django.setup()

from pesterbox_server.runner.api import common, views  # noqa: E402
from pesterbox_server.screens.window import BrowserWindow  # noqa: E402


def on_loop_once_stopped(*arguments):
    from pesterbox_server.server import reactor

    os.kill(os.getpid(), signal.SIGTERM)
    while reactor.running:
        time.sleep(0.05)
    return common.on_loop(*arguments)


async def wait_for_a_page_that_never_comes(window):
    os.kill(os.getpid(), signal.SIGTERM)
    await asyncio.Event().wait()


if sys.argv.pop(1) == "before the browser opens":
    views.on_loop = on_loop_once_stopped
else:
    BrowserWindow._settle = wait_for_a_page_that_never_comes
main()
