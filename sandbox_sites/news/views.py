from django.http import Http404, HttpResponse
from django.shortcuts import render

from consent.kinds.cookie_wall import is_walled
from episodes.sdk import SiteRequest
from sandbox_sites.common.content import first_or_404
from sandbox_sites.news.articles import edition


def front_page(request: SiteRequest) -> HttpResponse:
    articles = edition(request.episode.seed)
    # Stories share pictures, and one page should not show a picture twice.
    pictured = list({each.picture: each for each in reversed(articles)}.values())
    pictured.sort(key=articles.index)
    return _page(request, "front_page", pictured=pictured, briefs=[each for each in articles if each not in pictured])


def section(request: SiteRequest, name: str) -> HttpResponse:
    articles = [each for each in edition(request.episode.seed) if each.section == name]
    if not articles:
        raise Http404
    return _page(request, "list", heading=name.capitalize(), articles=articles)


def search(request: SiteRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    articles = [each for each in edition(request.episode.seed) if each.matches(query)]
    return _page(request, "list", heading=f"Results for “{query}”" if query else "All stories", articles=articles)


def article(request: SiteRequest, number: int) -> HttpResponse:
    articles = edition(request.episode.seed)
    found = first_or_404(each for each in articles if each.number == number)
    related = [each for each in articles if each.section == found.section and each != found]
    body = None if is_walled(request.episode, request.site.host) else found.body
    return _page(request, "article", article=found, body=body, related=related)


def _page(request: SiteRequest, name: str, **context: object) -> HttpResponse:
    seed = request.episode.seed
    most_read = seed.shuffled("news/most read", edition(seed))[:5]
    return render(request, f"news/{name}.html", {"most_read": most_read, **context})
