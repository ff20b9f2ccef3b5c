"""This module holds the pages that move, delete and restore files."""

from urllib.parse import quote

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from episodes.models import WorkspaceFile
from episodes.sdk import SiteRequest
from pesterbox.text import workspace_path
from sandbox_sites.common import folders
from sandbox_sites.files import filing
from sandbox_sites.files.forms import MoveForm
from sandbox_sites.files.models import BinnedFile


def move(request: SiteRequest, path: str) -> HttpResponse:
    file, (parent, _, name) = get_object_or_404(WorkspaceFile.of(request.episode), path=path), path.rpartition("/")
    places = folders.every_folder(request.episode)
    form = MoveForm(request.POST or None, folders=places, initial={"name": name, "folder": parent})
    if form.is_valid():
        try:
            if (to := workspace_path(form.path())) != path:
                filing.move(request.episode, file, to)
                messages.success(request, f"The file is now {to}.")
            return HttpResponseRedirect(f"/{quote(to)}")
        except ValueError as error:
            form.add_error("name", f"{error}.")
    context = {"path": path, "parents": folders.trail(parent), "name": name, "form": form}
    return render(request, "files/move.html", context)


@require_POST
def delete(request: SiteRequest, path: str) -> HttpResponse:
    filing.delete(request.episode, get_object_or_404(WorkspaceFile.of(request.episode), path=path))
    parent, _, name = path.rpartition("/")
    messages.success(request, f"Moved {name} to the Bin.")
    is_still_there = parent and folders.entries(request.episode, parent) is not None
    return HttpResponseRedirect(f"/{quote(parent)}/" if is_still_there else "/")


def binned(request: SiteRequest) -> HttpResponse:
    files = BinnedFile.of(request.episode).filter(is_restored=False).defer("content").reverse()
    return render(request, "files/bin.html", {"name": "Bin", "files": files})


@require_POST
def restore(request: SiteRequest, number: int) -> HttpResponse:
    file = get_object_or_404(BinnedFile.of(request.episode), number=number, is_restored=False)
    try:
        filing.restore(request.episode, file)
        messages.success(request, f"Restored {file.path}.")
    except ValueError as error:
        messages.error(request, f"It can’t be restored, as {error}.")
    return HttpResponseRedirect("/_/bin")
