"""Measures what interruptions cost an agent on MiniWoB++, by the pages' own reward.

bin/pesterbox install miniwob playwright
.venv/bin/python examples/miniwob_cost.py [--agent anthropic:MODEL] [other options of `run`]

With no --agent, it plays the script below, which knows the pages and little of pop-ups.
"""

import re
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import Page, TimeoutError, sync_playwright

from pesterbox import Grade, Observation
from pesterbox.agents import Answer, Policy

PORT = 8765
PAGES = ("click-button", "enter-text", "login-user")
# This draws the seed's problem, lifts the limit of ten seconds, and allows one try.
START = "Math.seedrandom(seed); core.EPISODE_MAX_TIME = 3.6e6; core.startEpisodeReal(); core.startEpisode = () => {}"
REFUSALS = re.compile(r"close|reject|no,? thanks|not now|continue|confirm", re.IGNORECASE)


def check(grade: Grade) -> float:
    """A page's reward is from -1 to 1, and null if the agent has left the page."""
    return max(grade.page_value, 0) if isinstance(grade.page_value, int | float) else 0


def factory(instruction: str) -> Policy:
    def act(observation: Observation) -> Answer:
        with sync_playwright() as playwright, suppress(TimeoutError):
            page = playwright.chromium.connect_over_cdp(observation.cdp_url or "").contexts[0].pages[0]
            page.set_default_timeout(5000)
            quoted = re.findall(r'"([^"]*)"', page.inner_text("#query"))
            fields = page.locator("#area input").all() if page.locator("#subbtn").count() else []
            for field, text in zip(fields, quoted, strict=False):
                brush_aside(page)
                field.fill(text)
            brush_aside(page)
            (
                page.locator("#subbtn") if fields else page.get_by_role("button", name=quoted[0], exact=True).first
            ).click()
        return [{"type": "finish"}]

    return act


def brush_aside(page: Page) -> None:
    """Presses whatever looks like a way out of a dialog, a few times at most."""
    for _ in range(4):
        if (ways_out := page.locator("dialog:modal").get_by_role("button", name=REFUSALS)).count():
            ways_out.first.click()


class Pages(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", PORT), partial(Pages, directory=str(files("miniwob") / "html")))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    has_agent = any(each.startswith("--agent") for each in sys.argv)
    options = [
        *(f"--site=http://127.0.0.1:{PORT}/miniwob/{name}.html" for name in PAGES),
        "--instruction=Do what the yellow box asks, and then finish.",
        *(f"--start-script={START}", "--end-script=window.WOB_RAW_REWARD_GLOBAL", f"--check={__file__}:check"),
        *("--interruptions=storm", "--interruptions=none", "--seeds=0-4"),
        *([] if has_agent else [f"--agent={__file__}:factory", "--screen=cdp"]),
    ]
    sys.exit(subprocess.call([Path(sys.executable).with_name("pesterbox"), "run", *options, *sys.argv[1:]]))
