from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseRedirect, JsonResponse
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, SiteRequest, background
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.wiki import markup, revisions
from sandbox_sites.wiki.forms import EditForm, TitleForm
from sandbox_sites.wiki.models import Revision, url_of
from sandbox_sites.wiki.reading import beside_pages, history_or_404

CONFLICT = "This page was saved again after you began. Copy your text, reload the editor, and make your change there."


@account_required
def new_page(request: AccountRequest) -> HttpResponse:
    form = TitleForm(request.GET or None)
    if form.is_valid():
        if not revisions.history(request.episode, form.cleaned_data["title"]):
            return HttpResponseRedirect(f"{url_of(form.cleaned_data['title'])}/edit")
        form.add_error("title", "There is already a page with this title.")
    return beside_pages(request, "new", form=form)


@account_required
def edit(request: AccountRequest, name: str, place: int | None = None) -> HttpResponse:
    """Edits the whole page, or the section at `place`."""
    page = _page_or_blank(request, name)
    sections = markup.sections(page.source)
    section = sections[place] if place is not None and place < len(sections) else None
    is_stale = request.method == "POST" and request.POST.get("base") != str(page.version)
    if place is not None and section is None and not is_stale:
        raise Http404
    form = EditForm(request.POST or None, initial={"source": (section or page).source, "base": page.version})
    if form.is_valid():
        typed = form.cleaned_data["source"]
        if is_stale:
            form.add_error(None, CONFLICT)
        elif (
            source := markup.tidy(typed) if place is None else markup.with_section(page.source, place, typed)
        ).strip():
            return _save(request, page, source, form.cleaned_data["summary"])
        else:
            form.add_error("source", "A page can’t be empty.")
    return beside_pages(request, "edit", page=page, section=section, form=form)


@require_POST
@account_required
def restore(request: AccountRequest, name: str, version: int) -> HttpResponse:
    old = history_or_404(request, name, version)[version - 1]
    return _save(request, old, old.source, f"Restored version {version}")


@background
@require_POST
def preview(request: SiteRequest) -> HttpResponse:
    form = EditForm(request.POST)
    return JsonResponse({"html": markup.render(form.cleaned_data["source"]) if form.is_valid() else ""})


@background
@require_POST
def discarded(request: SiteRequest, name: str) -> HttpResponse:
    revisions.discard_edit(request.episode, _page_or_blank(request, name).title)
    return HttpResponse(status=204)


def _page_or_blank(request: SiteRequest, name: str) -> Revision:
    if found := revisions.history(request.episode, name):
        return found[-1]
    form = TitleForm({"title": name.replace("_", " ")})
    if not form.is_valid():
        raise Http404
    return Revision(title=form.cleaned_data["title"], version=0, source="")


def _save(request: AccountRequest, page: Revision, source: str, summary: str) -> HttpResponse:
    if saved := revisions.save(request.account, page.title, source, summary):
        messages.success(request, f"Your changes are saved as version {saved.version}.")
    else:
        messages.info(request, "Nothing had changed, so there is no new version.")
    return HttpResponseRedirect(page.url)
