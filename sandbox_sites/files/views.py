from pathlib import PurePosixPath
from urllib.parse import quote

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes import workspace
from episodes.sdk import SiteRequest, background
from pesterbox.text import decode, workspace_path
from sandbox_sites.common import folders, pdf
from sandbox_sites.files.forms import EditForm, NewFileForm

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif")


def folder(request: SiteRequest, path: str = "") -> HttpResponse:
    if (entries := folders.entries(request.episode, path)) is None:
        raise Http404
    *parents, here = folders.trail(path)
    return render(request, "files/folder.html", {"parents": parents, "name": here.name, "entries": entries})


def new_file(request: SiteRequest) -> HttpResponse:
    form = NewFileForm(request.POST or None)
    if form.is_valid():
        try:
            path = workspace_path(form.cleaned_data["name"])
            if path in workspace.paths(request.episode):
                raise ValueError(f"{path!r} exists already; open it to change it")
            return _save(request, path, form)
        except ValueError as error:
            form.add_error("name", f"{error}.")
    return render(request, "files/editor.html", {"parents": folders.trail(""), "name": "New file", "form": form})


def file(request: SiteRequest, path: str) -> HttpResponse:
    """The address of a file that is not there yet, such as /answer.txt, opens an empty editor."""
    content = _read(request, path)
    if content is None and folders.entries(request.episode, path) is not None:
        return HttpResponseRedirect(f"/{quote(path)}/")
    if content is None and not PurePosixPath(path).suffix:
        raise Http404
    parent, _, name = workspace_path(path).rpartition("/")
    context = {"path": path, "parents": folders.trail(parent), "name": name}
    if content is not None and not workspace.is_text(content):
        is_picture = folders.media_type(path) in PICTURE_TYPES
        preview = {"size": len(content), "is_picture": is_picture, "pages": pdf.pages(content)}
        return render(request, "files/preview.html", {**context, **preview})
    form = EditForm(request.POST or None, initial={"text": decode(content or b"")})
    if form.is_valid():
        try:
            return _save(request, path, form)
        except ValueError as error:
            form.add_error(None, f"{error}.")
    return render(request, "files/editor.html", {**context, "form": form, "is_new": content is None})


@background
def raw(request: SiteRequest, path: str) -> HttpResponse:
    """Pictures only: a page or an SVG that an agent wrote would run its scripts."""
    content, content_type = _read(request, path), folders.media_type(path)
    if content is None or content_type not in PICTURE_TYPES:
        raise Http404
    return HttpResponse(content, content_type=content_type)


@background
def pdf_page(request: SiteRequest, index: int, path: str) -> HttpResponse:
    content = _read(request, path)
    if content is None or index >= len(pdf.pages(content)):
        raise Http404
    return HttpResponse(pdf.picture(content, index), content_type="image/png")


def _read(request: SiteRequest, path: str) -> bytes | None:
    try:
        return workspace.read(request.episode, path)
    except ValueError:
        raise Http404 from None


def _save(request: SiteRequest, path: str, form: EditForm) -> HttpResponse:
    workspace.write(request.episode, path, form.content())
    messages.success(request, f"Saved {path}.")
    return HttpResponseRedirect(f"/{quote(path)}")
