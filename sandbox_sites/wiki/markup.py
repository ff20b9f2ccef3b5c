"""This module holds a page's Markdown: its sections, and HTML that is safe to show."""

from dataclasses import dataclass
from html import unescape
from itertools import pairwise

import nh3
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_TAGS = {
    *("a", "b", "blockquote", "br", "code", "em", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "i", "kbd", "li", "mark"),
    *("ol", "p", "pre", "s", "strong", "sub", "sup", "table", "tbody", "td", "th", "thead", "tr", "ul"),
}


@dataclass(frozen=True)
class Section:
    """A section runs from a main heading to the next. The first is what comes before any, and has no heading."""

    heading: str
    source: str

    @property
    def html(self) -> SafeString:
        return render(self.source)


def render(source: str) -> SafeString:
    attributes = {"a": {"href", "title"}, "ol": {"start"}}
    return SafeString(nh3.clean(_MARKDOWN.render(source), _TAGS, attributes=attributes, url_schemes={"http", "https"}))


def plain_text(source: str) -> str:
    return " ".join(unescape(strip_tags(render(source))).split())


def sections(source: str) -> list[Section]:
    """Their sources, joined, are the page's."""
    lines = [f"{line}\n" for line in source.removesuffix("\n").split("\n")]
    starts = [(0, "")] + [
        (token.map[0], inline.content)
        for token, inline in pairwise(_MARKDOWN.parse(source))
        if token.type == "heading_open" and token.tag in ("h1", "h2") and token.level == 0 and token.map
    ]
    return [
        Section(heading, "".join(lines[start:end]))
        for (start, heading), (end, _) in pairwise([*starts, (len(lines), "")])
    ]


def tidy(typed: str) -> str:
    """Returns the text with plain line ends, and one at its end."""
    return typed.replace("\r\n", "\n").replace("\r", "\n").strip("\n") + "\n"


def with_section(source: str, place: int, text: str) -> str:
    parts = [section.source for section in sections(source)]
    parts[place] = f"{tidy(text)}\n" if text.strip() else ""
    return tidy("".join(parts))
