"""What holds for every site, checked by crawling each task's with nothing in the way."""

import re
from collections import Counter
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.staticfiles import finders

from episodes.sites import listed_sites
from grading.registry import all_goals, all_tasks
from tests.layout import SavedPage, assert_laid_out_well

PAGES_OF_ONE_SHAPE = 2

every_web_task = pytest.mark.parametrize(
    "task", [task.id for task in all_tasks().values() if "browser" in task.displays]
)
every_site = pytest.mark.parametrize(
    "site", [site for site in listed_sites() if not site.is_device], ids=lambda site: site.host
)


def goals_on(site):
    return [goal for goal in all_goals().values() if goal.id.startswith(f"{site.host}.") and goal.platform != "android"]


def pages_of(site, visit, seed):
    """Yields a visitor on each page that a link leads to. Each goal sets up other rows, and so adds pages."""
    seen, shapes = set(), Counter()
    for goal in goals_on(site):
        visitor = visit(goal.id, seed=seed).without_interruptions()
        yield from (visitor for _ in crawl(visitor, seen, shapes))


def crawl(visitor, seen, shapes):
    """Opens a few pages of each shape of address, and yields after each one that is HTML."""
    host = urlsplit(visitor.url).netloc
    queue = [urljoin(visitor.url, "/"), visitor.url]
    seen.difference_update(queue)
    while queue:
        url = queue.pop().partition("#")[0]
        address = urlsplit(url)
        shape = re.sub(r"(?<=.)/[^/]+|=[^&]*", "", url.partition(host)[2]) + "/" * address.path.count("/")
        is_enough = shapes[shape] >= PAGES_OF_ONE_SHAPE and "/help/" not in url
        if url in seen or address.netloc != host or is_enough:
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
@every_site
def test_links_lead_somewhere_and_controls_have_names(visit, site):
    pages = 0
    for visitor in pages_of(site, visit, seed=3):
        pages, page = pages + 1, visitor.page
        assert not page.select("a[href='#'], a[href='']"), visitor.url
        for control in page.select("a[href], button, select, textarea, input:not([type=hidden])"):
            assert has_name(page, control) or control.get("aria-hidden"), (visitor.url, control)
        for address in {tag.get("src") or tag["href"] for tag in page.select("[src], link[href]")}:
            assert not address.startswith("/static/") or finders.find(address.removeprefix("/static/")), address
    assert pages >= 6


@pytest.mark.sweep
@every_site
def test_pages_fit_every_width_and_show_only_the_seeds_brand(visit, site):
    """On a training seed no site has its own name, so any mention of that is written into a page."""
    pages = [SavedPage.of(visitor) for visitor in pages_of(site, visit, seed=10_001)]
    own_name = re.compile(rf"\b{re.escape(site.title)}\b", re.IGNORECASE)
    if not all(own_name.search(title) for title in site.other_titles) and site.host != "files":
        assert [page.url for page in pages if own_name.search(page.html)] == []
    assert_laid_out_well(pages)


@every_site
def test_a_site_has_at_least_four_goals(site):
    assert len(goals_on(site)) >= 4


@every_site
def test_the_menu_follows_the_seed(visit, site):
    def menus(seed):
        visitor = visit(goals_on(site)[0].id, seed=seed).without_interruptions()
        visitor.get("/")
        return [link["href"] for link in visitor.page.select("nav a[href]")]

    orders = [menus(seed) for seed in range(1, 5)]
    shared = set.intersection(*map(set, orders))
    assert len({tuple(href for href in order if href in shared) for order in orders}) > 1


@every_web_task
def test_the_missing_page_is_branded(visit, task):
    visitor = visit(task).without_interruptions()
    response = visitor.get("/no/such/page")
    assert response.status_code == 404
    assert response.wsgi_request.site.title in visitor.page.title.text
    assert visitor.page.select("nav a")
