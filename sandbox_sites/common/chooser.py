"""This module holds the Open dialog of every `<input type=file>`.

It offers the episode's workspace, and never the host's disk.
"""

import posixpath
from base64 import b64encode
from fnmatch import fnmatchcase

from django.http import JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from episodes import workspace
from episodes.sdk import Episode, SiteRequest, background
from sandbox_sites.common import folders


@background
@require_POST
def open_names(request: SiteRequest) -> JsonResponse:
    """Answers with the files that were named, or else with what the dialog is to show next.

    Files travel as JSON in reply to a POST, so no address makes a browser render or download one.
    """
    episode, folder = request.episode, _resolve("", request.POST.get("folder", ""))
    paths = [_resolve(folder, name) for name in request.POST.getlist("name") or [""]]
    if set(paths) <= set(workspace.paths(episode)):
        return JsonResponse({"files": [_file(episode, path) for path in paths]})
    missing = None
    if (entries := folders.entries(episode, paths[0])) is None:
        missing, entries = posixpath.basename(paths[0]), folders.entries(episode, folder) or []
    else:
        folder = paths[0]
    wanted = [each.strip().lower() for each in request.POST.get("accept", "").split(",") if each.strip()]
    context = {
        "folder": folder,
        "trail": folders.trail(folder),
        "places": [entry for entry in folders.entries(episode, "") or [] if entry.is_folder],
        "entries": [entry for entry in entries if entry.is_folder or _is_wanted(entry.name, wanted)],
        "wanted": wanted,
        "missing": missing,
    }
    return JsonResponse({"html": render_to_string("common/chooser.html", context)})


def _resolve(folder: str, name: str) -> str:
    """`/` and `~` are the top of the workspace, and `..` stops there."""
    start, name = ("", name[1:]) if name.partition("/")[0] == "~" else (folder, name)
    return posixpath.normpath(posixpath.join("/", start, name)).strip("/")


def _is_wanted(name: str, wanted: list[str]) -> bool:
    """Follows the rules of the `accept` attribute: `.pdf`, `application/pdf` or `image/*`."""
    return not wanted or any(
        name.lower().endswith(each) if each.startswith(".") else fnmatchcase(folders.media_type(name), each)
        for each in wanted
    )


def _file(episode: Episode, path: str) -> dict[str, object]:
    return {
        "name": posixpath.basename(path),
        "type": folders.media_type(path),
        "lastModified": int(episode.now.timestamp() * 1000),
        "content": b64encode(workspace.read(episode, path) or b"").decode(),
    }
