from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes.sdk import AccountRequest
from sandbox_sites.common.content import item_or_404
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.stream.membership import set_saved
from sandbox_sites.stream.models import SavedTitle
from sandbox_sites.stream.titles import GENRES, titles


@account_required
def home(request: AccountRequest) -> HttpResponse:
    featured, *rest = titles(request.episode.seed).values()
    rows = {"Trending now": rest[:6]} | {genre: [each for each in rest if each.genre == genre][:6] for genre in GENRES}
    is_saved = SavedTitle.of(request.episode).filter(slug=featured.slug).exists()
    return render(request, "stream/home.html", {"title": featured, "rows": rows, "is_saved": is_saved})


@account_required
def browse(request: AccountRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = [
        each
        for each in titles(request.episode.seed).values()
        if query.casefold() in f"{each.name} {each.genre} {each.cast}".casefold()
    ]
    heading = f"Results for “{query[:40]}”" if query else "Everything"
    context = {"heading": heading, "titles": found, "query": query, "genres": GENRES}
    return render(request, "stream/browse.html", context)


@account_required
def my_list(request: AccountRequest) -> HttpResponse:
    saved = [titles(request.episode.seed)[row.slug] for row in SavedTitle.of(request.episode).all()]
    return render(request, "stream/browse.html", {"heading": "My list", "titles": saved})


@account_required
def title(request: AccountRequest, slug: str, page: str) -> HttpResponse:
    episode, everything = request.episode, titles(request.episode.seed)
    shown = item_or_404(everything, slug)
    if request.method == "POST":
        set_saved(episode, slug, request.POST.get("saved") == "yes")
        return HttpResponseRedirect(f"/titles/{slug}")
    alike = [each for each in everything.values() if each.genre == shown.genre and each != shown]
    context = {"title": shown, "titles": alike, "is_saved": SavedTitle.of(episode).filter(slug=slug).exists()}
    return render(request, f"stream/{page}.html", context)
