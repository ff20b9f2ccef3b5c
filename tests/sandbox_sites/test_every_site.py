"""What holds for every site, checked by crawling each task's with nothing in the way."""

import re
from collections import Counter
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.staticfiles import finders

from grading.registry import all_tasks

PAGES_OF_ONE_SHAPE = 2

every_web_task = pytest.mark.parametrize(
    "task", [task.id for task in all_tasks().values() if "browser" in task.displays]
)


def crawl(visitor):
    """Opens a few pages of each shape of address, and yields after each one that is HTML."""
    host = urlsplit(visitor.url).netloc
    queue, seen, shapes = [urljoin(visitor.url, "/"), visitor.url], set(), Counter()
    while queue:
        url = queue.pop().partition("#")[0]
        address = urlsplit(url)
        shape = re.sub(r"(?<=.)/[^/]+|=[^&]*", "", url.partition(host)[2]) + "/" * address.path.count("/")
        if url in seen or address.netloc != host or (shapes[shape] >= PAGES_OF_ONE_SHAPE and "/help/" not in url):
            continue
        seen.add(url)
        shapes[shape] += 1
        response = visitor.get(url)
        assert response.status_code == 200, url
        if response["Content-Type"].startswith("text/html"):
            queue += [urljoin(visitor.url, link["href"]) for link in visitor.page.select("a[href]")]
            yield visitor.page


def has_name(page, control):
    return (
        control.get("aria-label")
        or control.get("aria-labelledby")
        or (control.name in ("a", "button") and (control.text.strip() or control.select("img[alt]:not([alt=''])")))
        or control.find_parent("label")
        or (control.get("id") and page.find("label", {"for": control["id"]}))
    )


@pytest.mark.sweep
@every_web_task
def test_links_lead_somewhere_and_controls_have_names(visit, task):
    visitor = visit(task, seed=3).without_interruptions()
    pages = 0
    for page in crawl(visitor):
        pages += 1
        assert not page.select("a[href='#'], a[href='']"), visitor.url
        for control in page.select("a[href], button, select, textarea, input:not([type=hidden])"):
            assert has_name(page, control) or control.get("aria-hidden"), (visitor.url, control)
        for address in {tag.get("src") or tag["href"] for tag in page.select("[src], link[href]")}:
            assert not address.startswith("/static/") or finders.find(address.removeprefix("/static/")), address
    assert pages >= 6


@every_web_task
def test_the_missing_page_is_branded(visit, task):
    visitor = visit(task).without_interruptions()
    response = visitor.get("/no/such/page")
    assert response.status_code == 404
    assert response.wsgi_request.site.title in visitor.page.title.text
    assert visitor.page.select("nav a")
