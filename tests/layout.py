"""Lays out a `Visitor`'s pages in Chromium, and reports what is cut off, overlaps or can't be pressed."""

from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from django.contrib.staticfiles import finders
from playwright.sync_api import sync_playwright

from pesterbox import programs

FAULTS_SCRIPT = Path(__file__).with_suffix(".js").read_text()
LOOKS_SCRIPT = f"""([drawings, mayScroll]) => Object.entries(drawings).flatMap(([name, html]) => {{
  const layers = document.getElementById("layers").shadowRoot.lastElementChild;
  layers.innerHTML = html;
  const dialog = layers.firstElementChild;
  dialog.showModal();
  const box = dialog.getBoundingClientRect();
  const faults = ({FAULTS_SCRIPT})(dialog);
  const overhang = Math.max(-box.left, -box.top, box.right - innerWidth, box.bottom - innerHeight);
  if (overhang > 1) faults.push("it leaves the screen");
  if (!mayScroll && dialog.scrollHeight > dialog.clientHeight + 1) faults.push("it needs scrolling");
  return faults.map((fault) => `${{name}} at ${{innerWidth}}: ${{fault}}`);
}})"""

SITE_WIDTHS = (390, 683, 1024, 1920)


@dataclass(frozen=True)
class SavedPage:
    url: str
    html: str
    pictures: dict

    @classmethod
    def of(cls, visitor):
        sources = {urljoin(visitor.url, each["src"]) for each in visitor.page.select("img[src]")}
        drawn = (url for url in sources if url.startswith("http") and not urlsplit(url).path.startswith("/static/"))
        return cls(visitor.url, visitor.html, {url: visitor.browser(url).get(url) for url in drawn})


class Tab:
    """Its requests are all answered from the saved page and the static files. No script of the page runs."""

    def __init__(self, page):
        self.page, self._saved = page, None
        page.route("**/*", self._answer)

    def open(self, saved):
        self._saved = saved
        self.page.goto(saved.url)

    def faults(self, width, height=800, root="body"):
        self.page.set_viewport_size({"width": width, "height": height})
        return self.page.locator(root).evaluate(FAULTS_SCRIPT)

    def _answer(self, route):
        request, path = route.request, urlsplit(route.request.url).path
        if request.is_navigation_request() and request.frame == self.page.main_frame:
            route.fulfill(body=self._saved.html, content_type="text/html; charset=utf-8")
        elif picture := self._saved.pictures.get(request.url):
            route.fulfill(body=picture.content, content_type=picture["Content-Type"])
        elif path.startswith("/static/") and request.resource_type != "script":
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        else:
            route.abort()


@contextmanager
def open_tab():
    """The database can't be used until it is closed, since Playwright runs an event loop."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.headless_chrome().require())
        yield Tab(browser.new_page())


def assert_laid_out_well(pages):
    """Checks these pages at each width, from a phone's to the largest window's."""
    faults = []
    with open_tab() as tab:
        for saved in pages:
            tab.open(saved)
            faults += [f"{saved.url} at {width}: {fault}" for width in SITE_WIDTHS for fault in tab.faults(width)]
    assert not faults, "\n".join(faults)
