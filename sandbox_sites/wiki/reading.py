from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.text import Truncator

from episodes.sdk import AccountRequest
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.wiki import diffs, handbook, markup, revisions
from sandbox_sites.wiki.models import Revision


def beside_pages(request: AccountRequest, template: str, **context: object) -> HttpResponse:
    """Renders it next to the list of all pages."""
    pages = revisions.current_pages(request.episode)
    spaces = {
        name: [pages.pop(title) for title in titles] for name, titles in handbook.spaces(request.episode.seed).items()
    }
    if pages:
        spaces["New pages"] = list(pages.values())
    return render(request, f"wiki/{template}.html", {**context, "spaces": spaces})


def history_or_404(request: AccountRequest, name: str, version: int = 1) -> list[Revision]:
    found = revisions.history(request.episode, name)
    if not 1 <= version <= len(found):
        raise Http404
    return found


@account_required
def latest_changes(request: AccountRequest, template: str, count: int) -> HttpResponse:
    changes = sorted(revisions.all_revisions(request.episode), key=lambda revision: revision.saved_at)
    return beside_pages(request, template, changes=changes[::-1][:count])


@account_required
def search(request: AccountRequest) -> HttpResponse:
    query, results = request.GET.get("q", "").strip(), []
    words = query.lower().split() or [""]
    for page in revisions.current_pages(request.episode).values():
        text = markup.plain_text(page.source)
        if all(word in f"{page.title} {text}".lower() for word in words):
            start = text.rfind(" ", 0, max(text.lower().find(words[0]) - 50, 0)) + 1
            results.append((page, ("… " if start else "") + Truncator(text[start:]).chars(190)))
    results.sort(key=lambda result: (words[0] not in result[0].title.lower(), result[0].title))
    return beside_pages(request, "search", query=query, results=results)


@account_required
def page(request: AccountRequest, name: str) -> HttpResponse:
    current = history_or_404(request, name)[-1]
    if request.path != current.url:
        return HttpResponseRedirect(current.url)
    return beside_pages(request, "page", page=current, sections=markup.sections(current.source))


@account_required
def history(request: AccountRequest, name: str) -> HttpResponse:
    found = history_or_404(request, name)
    return beside_pages(request, "history", page=found[-1], changes=found[::-1])


@account_required
def change(request: AccountRequest, name: str, version: int) -> HttpResponse:
    found = history_or_404(request, name, version)
    hunks = diffs.hunks(found[version - 2].source if version > 1 else "", found[version - 1].source)
    return beside_pages(request, "change", page=found[-1], revision=found[version - 1], hunks=hunks)
