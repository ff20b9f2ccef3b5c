"""This module holds the pages that footers lead to.

`/help/NAME` shows the site's `pages/NAME.md`, or else the shared one.
"""

from pathlib import Path

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from episodes.sdk import SiteRequest
from sandbox_sites.common.content import first_or_404

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def markdown(source: str) -> SafeString:
    """HTML in the source stays text."""
    return SafeString(_MARKDOWN.render(source))


def page(request: SiteRequest, name: str) -> HttpResponse:
    folders = (Path(request.site.path), Path(__file__).parent)
    file = first_or_404(file for folder in folders for file in folder.glob("pages/*.md") if file.stem == name)
    source = file.read_text("utf-8").replace("{title}", request.site.title).replace("{host}", request.site.host)
    title = source.partition("\n")[0].removeprefix("# ")
    return render(request, "common/information.html", {"title": title, "body": markdown(source)})
