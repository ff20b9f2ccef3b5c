"""Runs before the tests, so that a missing database or browser is one message and not a thousand failures.

It also downloads Chrome for Testing if that is needed, since no test may reach the internet.
"""

import asyncio
import os
import sys

import django

from pesterbox import PesterboxError, programs


def start_a_browser():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from pesterbox_server.screens.controller import ControllerFault
    from pesterbox_server.screens.shared_browser import SharedBrowser

    with asyncio.Runner() as runner:
        browser = SharedBrowser()
        try:
            runner.run(browser.connect())
        except ControllerFault as fault:
            raise PesterboxError(f"The browser did not start. {fault}") from None
        finally:
            runner.run(browser.close())


if __name__ == "__main__":
    try:
        programs.PG_CTL.require()
        if "--quick" not in sys.argv:
            programs.CHROME.require()
            start_a_browser()
    except PesterboxError as error:
        sys.exit(f"pesterbox: {error}")
