from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from consent.kinds.cookie_wall import is_walled
from episodes.sdk import AccountRequest, SiteRequest, back
from sandbox_sites.common.content import first_or_404
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.news import letters, reading_list
from sandbox_sites.news.articles import Article, edition
from sandbox_sites.news.forms import LetterForm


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
    articles, found = edition(request.episode.seed), _article(request, number)
    related = [each for each in articles if each.section == found.section and each != found]
    body = None if is_walled(request.episode, request.site.host) else found.body
    is_saved = found in reading_list.saved(request.episode)
    return _page(request, "article", article=found, body=body, related=related, is_saved=is_saved)


def write_letter(request: SiteRequest, number: int) -> HttpResponse:
    found, form = _article(request, number), LetterForm(request.POST or None)
    if not form.is_valid():
        return _page(request, "letter", article=found, form=form)
    letters.send(request.episode, number, **form.cleaned_data)
    messages.success(request, "Thank you. The editor has your letter.")
    return HttpResponseRedirect(found.url)


@account_required
def saved_stories(request: AccountRequest) -> HttpResponse:
    return _page(request, "saved", articles=reading_list.saved(request.episode))


@require_POST
@account_required
def set_saved(request: AccountRequest, number: int, is_saved: bool) -> HttpResponse:
    reading_list.set_saved(request.episode, _article(request, number).number, is_saved)
    return back(request)


def _article(request: SiteRequest, number: int) -> Article:
    return first_or_404(each for each in edition(request.episode.seed) if each.number == number)


def _page(request: SiteRequest, name: str, **context: object) -> HttpResponse:
    seed = request.episode.seed
    most_read = seed.shuffled("news/most read", edition(seed))[:5]
    return render(request, f"news/{name}.html", {"most_read": most_read, **context})
